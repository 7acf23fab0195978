// Small repairs to the theme's pages.

// A drawer has done its job once a link in it is chosen.
addEventListener("click", (event) => event.target.closest("a")?.closest("dialog")?.close());

// The navigation marks the section that crosses the upper part of the screen.
const sections = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      const link = document.querySelector(`.sections [href="#${CSS.escape(target.id)}"]`);
      if (link) link.ariaCurrent = isIntersecting ? "location" : null;
    }
  },
  { rootMargin: "-25% 0px -75%" },
);
for (const section of document.querySelectorAll("article > section > section")) {
  sections.observe(section);
}

// A formula is a tab stop only while the keyboard is needed to scroll it.
const formulas = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.scrollWidth > target.clientWidth + 1) target.tabIndex = 0;
    else target.removeAttribute("tabindex");
  }
});
for (const formula of document.querySelectorAll("div.math, .math.long")) formulas.observe(formula);

// Not every browser opens a fold when a link leads into it.
function unfoldTarget() {
  const target = document.querySelector(":target");
  const fold = target?.closest("details:not([open])");
  if (!fold) return;
  fold.open = true;
  target.scrollIntoView();
}
addEventListener("hashchange", unfoldTarget);
unfoldTarget();
