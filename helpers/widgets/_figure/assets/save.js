// Saves a figure as it stands: its panels side by side in one SVG file, black on white,
// with the value of each control below them.

globalThis.saveFigure ??= ({ target }) => {
  const [GAP, LINE] = [12, 12];
  const figure = target.matches?.(".save") && target.closest(".explorable");
  if (!figure) return;
  const all = (selector) => [...figure.querySelectorAll(selector)];
  const make = (name, attributes, ...children) => {
    const element = document.createElementNS("http://www.w3.org/2000/svg", name);
    for (const pair of Object.entries(attributes)) element.setAttribute(...pair);
    element.append(...children);
    return element;
  };
  const copy = (svg, x, y) =>
    make("g", { transform: `translate(${x} ${y})` }, ...svg.cloneNode(true).children);

  const lefts = [0];
  let height = 0;
  const parts = all("[role=img] .panels").flatMap((layer) =>
    [...layer.querySelectorAll(".panel > svg")].map((svg, k) => {
      lefts[k + 1] = lefts[k] + svg.viewBox.baseVal.width + GAP;
      height = Math.max(height, svg.viewBox.baseVal.height);
      return copy(svg, lefts[k], 0);
    }),
  );
  const width = lefts.at(-1) - GAP;
  for (const { firstChild, style } of all(".dot")) {
    const [x, y] = [style.left, style.top].map((percent) => Number.parseFloat(percent) / 100);
    parts.push(copy(firstChild, x * width, y * height));
  }

  for (const { name, texts, position } of figure.bookFigure?.controls ?? []) {
    height += LINE;
    const small = { x: 4, y: height - 3, "font-size": 9 };
    parts.push(make("text", small, `${name} = ${texts[position()]}`));
  }

  const title = figure.querySelector("[role=img]").getAttribute("aria-label");
  const viewBox = `0 0 ${width} ${height}`;
  const look = {
    "font-family": "Helvetica, Arial, sans-serif",
    "font-size": 11,
    "stroke-linejoin": "round",
  };
  const whole = make(
    "svg",
    { viewBox, width: `${width}pt`, height: `${height}pt`, ...look },
    make("title", {}, title),
    make("desc", {}, figure.querySelector(".readout").textContent),
    make("rect", { width, height, fill: "white" }),
    ...parts,
  );
  // Other programs know nothing of the page's theme, and some know only the older links.
  for (const element of whole.querySelectorAll("*")) {
    for (const one of [...element.attributes]) {
      one.value = one.value.replace(/currentColor/g, "black").replace(/var\(.*?\)\)/g, "white");
      if (one.name !== "href") continue;
      element.removeAttributeNode(one);
      element.setAttributeNS("http://www.w3.org/1999/xlink", "xlink:href", one.value);
    }
  }
  const file = new Blob([new XMLSerializer().serializeToString(whole)], { type: "image/svg+xml" });
  const named = figure.closest("[data-figure], figure[id], section[id]");
  const download = `${named?.dataset.figure ?? named?.id ?? "figure"}.svg`;
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download }).click();
};

// A notebook loads this once for each widget, but the same listener is added only once.
addEventListener("click", globalThis.saveFigure);
