// Starts reveal.js, shares the keys between it and the figures, and sets a figure for its answer.

{
  const { Reveal } = globalThis;
  const SMALLEST = 0.4;
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const inControl = (event) => event.target?.closest?.(".explorable, .practice");

  // The build only guesses how much a slide holds.
  function fit(slide) {
    const body = slide.querySelector(".body");
    for (let size = 1; size > SMALLEST; size -= 0.04) {
      body.style.setProperty("--shrink", size);
      const spare = [body.clientHeight - body.scrollHeight, body.clientWidth - body.scrollWidth];
      if (Math.min(...spare) >= -2) break;
    }
  }

  // Each answer may set its figure. Going back restores what the class had left there.
  function follow(slide) {
    slide.classList.toggle("answered", all(".answer.visible:not(:empty)", slide).length > 0);
    const working = slide.querySelector(".working");
    if (working) working.open = slide.querySelector(".fragment.visible") !== null;
    const figure = slide.querySelector(".explorable")?.bookFigure;
    const answer = all("[data-state-of-figure].visible", slide).at(-1);
    if (!figure || answer === slide.answer) return;
    if (!slide.answer) slide.before = { positions: figure.controls.map((one) => one.position()) };
    slide.answer = answer;
    const { positions, preset } = answer ? JSON.parse(answer.dataset.stateOfFigure) : slide.before;
    if (preset) {
      const menu = slide.querySelector(".preset");
      menu.value = preset;
      menu.dispatchEvent(new Event("input"));
    } else for (const [k, control] of figure.controls.entries()) control.choose(positions[k]);
    figure.update();
  }

  // A clicker sends page keys or arrows, and a control that was dragged still has the focus.
  // So a control gets the arrows only if the keyboard reached it, and never the page keys.
  let pointed = false;
  addEventListener("pointerdown", () => (pointed = true), true);
  const shareKeys = (event) => {
    const { key, target } = event;
    if (key === "Tab") pointed = false;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    // A clicker's start button sends F5, and with no network a reload would lose the deck.
    if (key === "F5") {
      event.preventDefault();
      Reveal.triggerKey("F".charCodeAt(0));
    }
    const typing = target.matches("[type=text]") && (target.value || !/^Arrow/.test(key));
    const turns = /^Page/.test(key) || (pointed && !typing && /^(Arrow.*|[ .bf])$/.test(key));
    if (!inControl(event) || !(turns || key === "Escape")) return;
    event.preventDefault();
    event.stopPropagation();
    target.blur();
    if (turns) Reveal.triggerKey(event.keyCode);
  };
  addEventListener("keydown", shareKeys, true);

  // reveal.js keeps no history, so the browser follows these links itself, and Back returns.
  for (const link of all("a[href^='#/']")) {
    link.addEventListener("click", (event) => {
      history.replaceState(null, "", `#/${link.closest("section").id}`);
      event.stopPropagation();
    });
  }
  for (const one of all(".explorable, .practice")) one.dataset.preventSwipe = "";
  // Start Python now: the room's network may be gone when its slide comes.
  for (const ground of all(".playground")) ground.bookFigure?.update();
  document.querySelector(".keep").hidden = location.protocol === "file:";

  // The browser's own Print does the work, so reveal.js must not lay out a copy for it.
  if (location.search.includes("print-pdf")) {
    history.replaceState(null, "", location.pathname + location.hash);
  }
  addEventListener("beforeprint", () => {
    for (const working of all(".working")) working.open = true;
    for (const slide of all(".slides > section")) {
      const { display } = slide.style;
      slide.style.setProperty("display", "flex", "important");
      fit(slide);
      slide.style.display = display;
    }
  });

  // What plays on out of sight would give its ending away.
  const pause = () => {
    for (const button of all(".playing")) button.click();
  };
  const moved = () => {
    pause();
    pointed = false;
    document.activeElement.blur();
    follow(Reveal.getCurrentSlide());
    fit(Reveal.getCurrentSlide());
  };
  Reveal.initialize({
    width: 960,
    height: 540,
    margin: 0,
    maxScale: 20,
    center: false,
    display: "flex",
    hash: true,
    transition: "none",
    navigationMode: "linear",
    controls: false,
    slideNumber: "c/t",
    scrollActivationWidth: null,
    keyboardCondition: (event) => !inControl(event),
  }).then(() => {
    moved();
    document.fonts.ready.then(() => fit(Reveal.getCurrentSlide()));
  });
  Reveal.on("paused", pause);
  for (const name of ["slidechanged", "fragmentshown", "fragmenthidden"]) Reveal.on(name, moved);
  addEventListener("afterprint", moved);
}
