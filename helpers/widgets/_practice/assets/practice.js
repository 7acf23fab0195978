// Works each practice question. markup.py writes the HTML, with every variant and reply in it.

for (const form of document.querySelectorAll("form.practice:not(.wired)")) {
  form.classList.add("wired"); // a notebook runs this script once for each question
  const variants = JSON.parse(form.dataset.variants);
  const work = globalThis.bookWork.of(form);
  const find = (selector) => form.querySelector(selector);
  const [input, verdict, working] = ["input", ".verdict", ".working"].map(find);
  const position = () => (work.get().variant ?? 0) % variants.length;
  const timesRight = () => (work.get().earlier ?? 0) + (work.get().solved ? 1 : 0);
  const replies = () => variants[position()].replies; // the first is to a right answer
  const replyTo = (given) =>
    replies().find(([, ranges]) => ranges.some(([low, high]) => low <= given && given <= high));

  const showRecord = () => {
    const { text = "", replaced } = work.get();
    // Version 1 of the storage kept `solved` after the text had changed.
    const solved =
      work.get().solved === true && replyTo(globalThis.readNumber(text)) === replies()[0];
    const notes = [];
    if (variants.length > 1 && timesRight()) notes.push(`${timesRight()} right so far.`);
    if (replaced.length) notes.push(`Also kept, from an import: ${replaced.join("; ")}`);
    find(".record").textContent = notes.join(" ");
    verdict.textContent = solved ? "Correct." : "";
    form.classList.toggle("solved", solved);
  };
  const show = () => {
    find(".asks").innerHTML = variants[position()].asks;
    find(".working p").innerHTML = variants[position()].working;
    input.value = work.get().text ?? "";
    showRecord();
  };

  // A verdict belongs to the text that was judged.
  input.addEventListener("input", () => {
    work.save({ text: input.value, solved: false });
    showRecord();
  });
  // JupyterLab would keep Enter from the form.
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    form.requestSubmit();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const given = globalThis.readNumber(input.value);
    const reply = replyTo(given);
    work.save({ text: input.value, solved: reply === replies()[0] });
    showRecord();
    if (reply) verdict.innerHTML = reply[0];
    else if (Number.isFinite(given)) {
      const read = String(Number(given.toPrecision(6))).replace("-", "−");
      verdict.textContent = `Not yet: it is not ${read}. Try again, or look at the working.`;
    } else verdict.textContent = "Type a number, such as 0.25, 1/4 or 2^10.";
  });
  find(".another")?.addEventListener("click", () => {
    const afresh = { text: "", solved: false, replaced: [] };
    work.save({ ...afresh, variant: position() + 1, earlier: timesRight() });
    working.open = false;
    show();
    input.focus({ preventScroll: true });
  });
  work.onChangeElsewhere(show);
  show();
  for (const button of form.querySelectorAll("button")) button.disabled = false;
}
