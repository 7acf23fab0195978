// Paper is white, whatever the screen's theme.
let screenTheme;
addEventListener("beforeprint", () => {
  screenTheme = document.documentElement.dataset.theme;
  document.documentElement.dataset.theme = "light";
});
addEventListener("afterprint", () => {
  document.documentElement.dataset.theme = screenTheme;
});

// Printing typesets the remaining formulas at once, but does not wait for their fonts.
addEventListener("load", async () => {
  await window.MathJax?.startup.promise;
  for (const font of document.fonts) {
    if (/^MJX(ZERO|TEX|TEX-I|TEX-S\d)$/.test(font.family)) font.load();
  }
});
