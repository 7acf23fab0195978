// "Export my work" and "Import": all of a reader's work, as one file.

{
  const { bookWork, lastPlace } = globalThis;
  const [FORMAT, VERSION] = ["answer-and-route work", 1];
  const LARGEST = 20; // MB, which is more than a browser will store
  const panel = document.querySelector(".your-work");
  const [chooser, status] = ["input", ".report"].map((one) => panel.querySelector(one));
  const answers = (count) => `${count} ${count === 1 ? "answer" : "answers"}`;

  const isText = (value) => typeof value === "string";
  const isCount = (value) => Number.isSafeInteger(value) && value >= 0;
  const isRecord = (value) => value?.constructor === Object;
  const FIELDS = {
    version: isCount,
    text: isText,
    solved: (value) => typeof value === "boolean",
    replaced: (value) => Array.isArray(value) && value.every(isText),
    variant: isCount,
    earlier: isCount,
    time: isCount,
  };
  const isField = ([name, value]) => Object.hasOwn(FIELDS, name) && FIELDS[name](value);
  const isWork = (work) => isRecord(work) && Object.entries(work).every(isField);
  const isPlace = ({ page, anchor, heading, time }) =>
    [page, anchor, heading].every((one) => isText(one) && one.length < 500) && isCount(time);

  function exportWork() {
    const work = Object.fromEntries(bookWork.names().map((name) => [name, bookWork.read(name)]));
    const whole = { format: FORMAT, version: VERSION, place: lastPlace.get(), work };
    const file = new Blob([JSON.stringify(whole, null, 1)], { type: "application/json" });
    const download = `answer-and-route-work-${new Date().toISOString().slice(0, 10)}.json`;
    const href = URL.createObjectURL(file);
    Object.assign(document.createElement("a"), { href, download }).click();
    return `Exported ${answers(Object.keys(work).length)}, as ${download}.`;
  }

  async function contentsOf(file) {
    if (file.size > LARGEST * 1e6) throw new Error(`It is over ${LARGEST} MB, so it is too large.`);
    const text = await file.text();
    if (!text.includes(`"${FORMAT}"`)) throw new Error("It is not work exported from this book.");
    let whole;
    try {
      whole = JSON.parse(text);
    } catch {
      throw new Error("It is damaged, and may have been cut short. Export it again.");
    }
    if (whole.version > VERSION) throw new Error("It comes from a later edition of this book.");
    const { format, version, work, place } = whole;
    if (format !== FORMAT || version !== VERSION || !isRecord(work) || (place && !isPlace(place))) {
      throw new Error("It is damaged: a part is missing. Export it again.");
    }
    const [broken] = Object.entries(work).find(([, one]) => !isWork(one)) ?? [];
    if (broken !== undefined) throw new Error(`It is damaged, at “${broken.slice(0, 60)}”.`);
    return whole;
  }

  // The further variant of a question comes first, then work that is done, then any text, and
  // then the later. The other side's text is kept behind it.
  function merged(mine, theirs) {
    const variant = (work) => work.variant ?? 0;
    const ranks = [variant, bookWork.isDone, (work) => !!work.text, (work) => work.time ?? 0];
    const lead = ranks.map((rank) => rank(theirs) - rank(mine)).find(Boolean) ?? 0;
    const [first, second] = lead > 0 ? [theirs, mine] : [mine, theirs];
    const isBehind = variant(second) < variant(first);
    const other = isBehind && second.text ? `${second.text} (for other numbers)` : second.text;
    const texts = new Set([other, ...first.replaced, ...second.replaced]);
    const replaced = [...texts].filter((text) => text && text !== first.text);
    const right = (second.earlier ?? 0) + (isBehind && second.solved ? 1 : 0);
    return { ...first, replaced, earlier: Math.max(first.earlier ?? 0, right) };
  }

  async function importWork(file) {
    const { work, place } = await contentsOf(file);
    const both = Object.entries(work).map(([name, theirs]) => ({
      name,
      mine: bookWork.read(name),
      theirs: { replaced: [], ...theirs },
    }));
    try {
      bookWork.write(both.map(({ name, mine, theirs }) => [name, merged(mine, theirs)]));
    } catch {
      throw new Error("This browser has no room for it, or is not letting the page save.");
    }
    if (place && place.time > (lastPlace.get()?.time ?? 0)) lastPlace.set(place);
    dispatchEvent(new Event("imported"));
    const differ = both.filter(
      ({ mine, theirs }) => mine.text && theirs.text && mine.text !== theirs.text,
    );
    if (!differ.length) return `Imported ${answers(both.length)}.`;
    return (
      `Imported ${answers(both.length)}. For ${differ.length}, you had typed something else ` +
      "here, and both are kept: under a number box, or behind an editor’s “Undo reset”."
    );
  }

  panel.querySelector(".export").onclick = () => {
    try {
      status.textContent = exportWork();
    } catch {
      status.textContent = "This browser is not letting the page keep any work.";
    }
  };
  panel.querySelector(".import").onclick = () => chooser.click();
  chooser.onchange = async () => {
    const [file] = chooser.files;
    chooser.value = ""; // so that the same file can be chosen again
    if (!file) return;
    const refuse = (error) => `Nothing was imported from ${file.name}. ${error.message}`;
    status.textContent = await importWork(file).catch(refuse);
  };
}
