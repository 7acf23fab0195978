// The exercises' editors and answer boxes. bookbuild/exercises.py writes the HTML.

// What a reader typed, under a name that a new edition keeps. docs/architecture.md has the format.
function savedWork(exercise) {
  const key = `answer-and-route/1/${exercise.dataset.name}`;
  const heading = exercise.closest("section").querySelector("h3");
  const read = () => {
    try {
      return { ...JSON.parse(localStorage.getItem(key)) };
    } catch {
      return {};
    }
  };
  let work = read();
  const mark = () => {
    exercise.classList.toggle("solved", work.solved === true);
    const unsolved = heading.parentElement.querySelector("[data-name]:not(.solved)");
    heading.classList.toggle("solved", !unsolved);
  };
  mark();
  return {
    get: () => work,
    save(changes) {
      work = { ...work, ...changes, version: 1 };
      mark();
      try {
        localStorage.setItem(key, JSON.stringify(work));
      } catch {
        exercise.classList.add("unsaved");
      }
    },
    // Follow other tabs, or this one would overwrite what was typed there.
    onChangeElsewhere(then) {
      addEventListener("storage", (event) => {
        if (event.key !== key) return;
        work = read();
        mark();
        then();
      });
    },
  };
}

async function wireEditor(exercise, work) {
  const { bookPython } = globalThis;
  const { stub, ...definition } = JSON.parse(exercise.dataset.python);
  const find = (name) => exercise.querySelector(`.${name}`);
  const [run, stop, reset, printed, verdict] = ["run", "stop", "reset", "printed", "verdict"].map(
    find,
  );
  const say = (words, solved = false) => {
    verdict.textContent = words;
    verdict.classList.toggle("right", solved);
  };
  const { makeEditor } = await import(new URL("editor.js", bookPython.folder));
  find("code").replaceChildren();
  const editor = makeEditor({
    parent: find("code"),
    doc: work.get().text ?? stub,
    label: "Your answer. To leave it, press Escape and then Tab.",
    onRun: () => run.click(),
    onChange() {
      if (editor.get() !== work.get().text) work.save({ text: editor.get() });
      showReset();
    },
  });
  const canUndo = () => editor.get() === stub && typeof work.get().beforeReset === "string";
  const showReset = () => reset.replaceChildren(canUndo() ? "Undo reset" : "Reset");
  showReset();
  work.onChangeElsewhere(() => editor.set(work.get().text ?? stub));

  reset.addEventListener("click", () => {
    if (canUndo()) return editor.set(work.get().beforeReset);
    if (editor.get() !== stub) work.save({ beforeReset: editor.get() });
    editor.set(stub);
  });
  run.addEventListener("click", async () => {
    if (!stop.disabled) return;
    printed.textContent = "";
    run.textContent = "Run";
    const job = bookPython.ask(
      { ...definition, code: editor.get() },
      { status: (words) => say(words || "Running…"), print: (text) => printed.append(text) },
    );
    Object.assign(stop, { onclick: job.stop, disabled: false });
    try {
      const { solved, words } = await job.answer;
      say(words, solved);
      if (solved) work.save({ solved });
    } catch (error) {
      say(error.message);
      if (!error.message.startsWith("Stopped")) run.textContent = "Retry";
    }
    if (document.activeElement === stop) run.focus();
    stop.disabled = true;
  });
  run.disabled = reset.disabled = false;
}

// Accepts 20/17, −6, 1e-4, 2^28 and 5,765. Anything else is NaN.
function readNumber(text) {
  const plain = text.replace(/−/g, "-").replace(/\*\*/g, "^").trim();
  const parts = plain.split(/([/^])/).map((part) => part.trim());
  const number = (part) => {
    const digits = /^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(part)
      ? part.replace(/,/g, "")
      : part;
    return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(digits) ? Number(digits) : Number.NaN;
  };
  if (parts.length === 1) return number(parts[0]);
  const [a, b] = [number(parts[0]), parts.length === 3 ? number(parts[2]) : Number.NaN];
  return parts[1] === "/" ? a / b : Math.sign(a) * Math.abs(a) ** b;
}

function wireAnswerBox(box, work) {
  const [input, verdict] = [box.querySelector("input"), box.querySelector(".verdict")];
  const expected = readNumber(box.dataset.answer);
  const show = () => {
    input.value = work.get().text ?? "";
  };
  show();
  work.onChangeElsewhere(show);
  input.addEventListener("input", () => {
    work.save({ text: input.value });
    verdict.textContent = "";
  });
  box.addEventListener("submit", (event) => {
    event.preventDefault();
    const given = readNumber(input.value);
    // A count must be exact. Otherwise, three significant figures will do.
    const slack = Number.isInteger(expected) && Math.abs(expected) < 1e6 ? 0 : 0.005;
    const solved = Math.abs(given - expected) <= slack * Math.abs(expected);
    const wrong = Number.isFinite(given) ? "Not yet." : "Type a number, such as 0.25, 1/4 or 2^10.";
    verdict.textContent = solved ? "Correct." : wrong;
    verdict.classList.toggle("right", solved);
    if (solved) work.save({ solved });
  });
  box.querySelector("button").disabled = false;
}

for (const box of document.querySelectorAll("form.answer")) wireAnswerBox(box, savedWork(box));
for (const exercise of document.querySelectorAll(".coding")) {
  const work = savedWork(exercise);
  if (!globalThis.bookPython.available) continue;
  const nearing = new IntersectionObserver(
    (seen) => {
      if (!seen.some((entry) => entry.isIntersecting)) return;
      nearing.disconnect();
      wireEditor(exercise, work).catch(() => {
        exercise.querySelector(".verdict").textContent =
          "The editor did not load. Reload the page.";
      });
    },
    { rootMargin: "0px 0px 600px" },
  );
  nearing.observe(exercise);
}
