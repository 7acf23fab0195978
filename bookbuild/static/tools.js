// A figure's "Code" and "Link", and the address that a link leads to:
//   page.html?Rate=0.1&Step=30#figure-name   sets the controls, by their labels and values
//   page.html?embed#figure-name              shows the figure alone

// Each setting has a name, gives its text, and turns a text into an action, if it can.
function settingsOf(figure) {
  const controls = figure.querySelector(".explorable").bookFigure?.controls ?? [];
  const settings = controls.map(({ name, texts, position, choose }) => ({
    name,
    text: () => texts[position()],
    action: (text) => texts.includes(text) && (() => choose(texts.indexOf(text))),
  }));
  const board = figure.querySelector(".playground")?.board;
  const typed = figure.querySelector(".typed input");
  if (board) {
    const read = (text) => (text ? text.split("~") : []).map((one) => one.split("_").map(Number));
    settings.push({
      name: "points",
      text: () =>
        board
          .points()
          .map((point) => point.join("_"))
          .join("~"),
      action: (text) => board.accepts(read(text)) && (() => board.place(read(text))),
    });
  }
  if (board && typed) {
    settings.push({
      name: "formula",
      text: () => typed.value,
      action: (text) => () => Object.assign(typed, { value: text }),
    });
  }
  return settings;
}

async function share(figure, status) {
  const address = new URL(`#${figure.id}`, location);
  address.search = new URLSearchParams(settingsOf(figure).map((one) => [one.name, one.text()]));
  if (figure.matches(".embedded")) address.searchParams.append("embed", "");
  history.replaceState(null, "", address);
  try {
    await navigator.clipboard.writeText(address);
    status.textContent = "Link copied";
  } catch {
    status.textContent = "Copy it from the address bar";
  }
  setTimeout(() => status.replaceChildren(), 4000);
}

function addTools(row) {
  const make = (name, properties) => Object.assign(document.createElement(name), properties);
  const button = (textContent, onclick) => make("button", { type: "button", textContent, onclick });
  const figure = row.closest("figure[id]"); // only a chapter's figures have addresses
  const isDead = row.closest(".explorable").querySelector("fieldset:disabled"); // with no Python
  if (figure && !isDead) {
    const status = make("span", { ariaLive: "polite" });
    row.prepend(button("Link", () => share(figure, status)));
    row.append(status);
  }
  const fold = row.closest(".cell")?.querySelector(".figure-code");
  if (!fold || row.closest(".embedded")) return;
  const code = button("Code", () => {
    code.ariaExpanded = fold.toggleAttribute("open");
  });
  code.ariaExpanded = false;
  row.prepend(code);
}

// A link is followed whole or not at all, so a figure never shows half of what was meant.
function follow(figure, wanted) {
  if (wanted.has("embed")) {
    figure.classList.add("embedded");
    document.body.classList.add("embedding");
    const home = { href: `${location.pathname}#${figure.id}`, target: "_blank" };
    Object.assign(figure.querySelector(".own-name"), home);
  }
  const actions = settingsOf(figure)
    .filter((setting) => wanted.has(setting.name))
    .map((setting) => setting.action(wanted.get(setting.name)));
  if (!actions.length || !actions.every(Boolean)) return;
  for (const action of actions) action();
  figure.querySelector(".explorable").bookFigure.update();
}

const linked = [...document.querySelectorAll("figure[id]")].find(
  (figure) => `#${encodeURI(figure.id)}` === location.hash,
);
if (linked) follow(linked, new URLSearchParams(location.search));
document.querySelectorAll(".figure-tools").forEach(addTools);
