// A chapter prints whole: on white, with its second readings open and the reader's own code.

{
  let undo = [];
  const change = (thing, name, value) => {
    const before = thing[name];
    undo.push(() => Object.assign(thing, { [name]: before }));
    thing[name] = value;
  };

  addEventListener("beforeprint", () => {
    change(document.documentElement.dataset, "theme", "light");
    const folds = "details.second-reading, .cell_output details:not(.working)";
    for (const fold of document.querySelectorAll(folds)) change(fold, "open", true);
    // An editor holds only the lines in view, and may not have been opened at all.
    for (const exercise of document.querySelectorAll(".coding")) {
      const { stub } = JSON.parse(exercise.dataset.python);
      const { text = stub } = globalThis.bookWork.read(exercise.dataset.name);
      const copy = Object.assign(document.createElement("pre"), { textContent: text });
      exercise.prepend(copy);
      undo.push(() => copy.remove());
    }
  });
  addEventListener("afterprint", () => {
    for (const step of undo.reverse()) step();
    undo = [];
  });
}
