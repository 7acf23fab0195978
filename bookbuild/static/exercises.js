// The editors of exercises and shown cells. interactive.py writes the HTML.

async function wireEditor(exercise) {
  const { bookPython } = globalThis;
  const { stub, ...definition } = JSON.parse(exercise.dataset.python);
  const find = (name) => exercise.querySelector(`.${name}`);
  const [run, stop, reset, undo] = ["run", "stop", "reset", "undo"].map(find);
  const [printed, verdict] = ["printed", "verdict"].map(find);
  const say = (words, solved = false) => {
    verdict.textContent = words;
    verdict.classList.toggle("right", solved);
  };
  const { makeEditor } = await import(new URL("editor.js", bookPython.folder));
  const work = globalThis.bookWork.of(exercise);
  find("code").replaceChildren();
  const editor = makeEditor({
    parent: find("code"),
    doc: work.get().text ?? stub,
    label: "Your code. To leave it, press Escape and then Tab.",
    onRun: () => run.click(),
    // A verdict belongs to the text that was judged.
    onChange() {
      if (editor.get() !== work.get().text) work.save({ text: editor.get(), solved: false });
      if (stop.disabled) say("");
      showChanged();
    },
  });
  const showChanged = () => exercise.classList.toggle("changed", editor.get() !== stub);
  showChanged();
  const showUndo = () => {
    undo.hidden = work.get().replaced.length === 0;
  };
  showUndo();
  work.onChangeElsewhere(() => {
    editor.set(work.get().text ?? stub);
    showUndo();
  });

  // Neither loses a text: Reset puts it on a pile, and Undo takes the top one and goes round.
  const replaceWith = (text, pile) => {
    work.save({ replaced: [...new Set(pile)].filter((one) => one !== stub && one !== text) });
    editor.set(text);
    printed.textContent = "";
    showUndo();
  };
  reset.addEventListener("click", () => replaceWith(stub, [editor.get(), ...work.get().replaced]));
  undo.addEventListener("click", () => {
    const [latest, ...earlier] = work.get().replaced;
    replaceWith(latest, [...earlier, editor.get()]);
  });
  run.addEventListener("click", async () => {
    if (!stop.disabled) return;
    printed.textContent = "";
    run.textContent = "Run";
    const code = editor.get();
    printed.classList.toggle("own", code !== stub);
    const job = bookPython.ask(
      { ...definition, code },
      { status: say, print: (text) => printed.append(text) },
    );
    Object.assign(stop, { onclick: job.stop, disabled: false });
    try {
      const { solved, words } = await job.answer;
      if (editor.get() === code) {
        say(words || "Finished.", solved);
        work.save({ text: code, solved });
      } else say("The text changed while it ran. Run it again.");
    } catch (error) {
      say(error.message);
      if (!error.stopped) run.textContent = "Retry";
    }
    if (document.activeElement === stop) run.focus();
    stop.disabled = true;
  });
  run.disabled = reset.disabled = false;
}

const sayNoEditor = (exercise) => {
  exercise.querySelector(".verdict").textContent = "The editor did not load. Reload the page.";
};

// A shown cell becomes an editor at a click, or at once if the reader has changed it before.
function wireShownCell(button) {
  const input = button.closest(".cell_input");
  const cell = document.adoptNode(input.querySelector("template").content.firstChild);
  const work = globalThis.bookWork.of(cell);
  const open = () => {
    input.before(cell);
    button.hidden = true;
    return wireEditor(cell).then(() => input.remove());
  };
  const { stub } = JSON.parse(cell.dataset.python);
  button.hidden = false;
  button.onclick = async () => {
    globalThis.bookPython.prepare();
    try {
      await open();
      cell.querySelector(".cm-content").focus({ preventScroll: true });
      cell.querySelector(".run").click();
    } catch {
      sayNoEditor(cell);
    }
  };
  const openIfChanged = () => {
    const { text = stub, replaced } = work.get();
    if (!button.hidden && (text !== stub || replaced.length)) open().catch(() => sayNoEditor(cell));
  };
  openIfChanged();
  work.onChangeElsewhere(openIfChanged);
}

function wireExercise(exercise) {
  const nearing = new IntersectionObserver(
    (seen) => {
      if (!seen.some((entry) => entry.isIntersecting)) return;
      nearing.disconnect();
      wireEditor(exercise).catch(() => sayNoEditor(exercise));
    },
    { rootMargin: "0px 0px 600px" },
  );
  nearing.observe(exercise);
}

if (globalThis.bookPython.available) {
  document.querySelectorAll(".coding").forEach(wireExercise);
  document.querySelectorAll("button.edit").forEach(wireShownCell);
}
