// A reader's work, in the browser's storage. docs/architecture.md has the format.

globalThis.bookWork ??= (() => {
  const PREFIX = "answer-and-route/1/";
  const changed = (name) => dispatchEvent(new CustomEvent("work", { detail: name }));
  addEventListener("storage", ({ key }) => {
    if (key?.startsWith(PREFIX)) changed(key.slice(PREFIX.length));
  });

  function read(name) {
    try {
      // Version 1 kept only the last text that Reset replaced.
      const { beforeReset, ...stored } = { ...JSON.parse(localStorage.getItem(PREFIX + name)) };
      return { replaced: typeof beforeReset === "string" ? [beforeReset] : [], ...stored };
    } catch {
      return { replaced: [] };
    }
  }

  // Stores all of the entries, [name, work], or throws and stores none.
  function write(entries) {
    const before = entries.map(([name]) => [PREFIX + name, localStorage.getItem(PREFIX + name)]);
    try {
      for (const [name, work] of entries) {
        localStorage.setItem(PREFIX + name, JSON.stringify({ ...work, version: 2 }));
      }
    } catch (error) {
      for (const [key] of before) localStorage.removeItem(key);
      for (const [key, old] of before) if (old !== null) localStorage.setItem(key, old);
      throw error;
    }
    for (const [name] of entries) changed(name);
  }

  // The work in one box or editor. With no name, as on a slide, it is not stored.
  function of(element) {
    const { name } = element.dataset;
    let [work, saving] = [name ? read(name) : { replaced: [] }, false];
    return {
      get: () => work,
      save(changes) {
        work = { ...work, ...changes, time: Date.now() };
        saving = true;
        try {
          if (name) write([[name, work]]);
        } catch {
          element.classList.add("unsaved");
        }
        saving = false;
      },
      // Follow other tabs and imports, or this one would overwrite what they brought.
      onChangeElsewhere(then) {
        addEventListener("work", ({ detail }) => {
          if (detail !== name || saving) return;
          work = read(name);
          then();
        });
      },
    };
  }

  const names = () =>
    Object.keys(localStorage)
      .filter((key) => key.startsWith(PREFIX))
      .map((key) => key.slice(PREFIX.length));
  const isDone = (work) => work.solved === true || work.earlier > 0;
  return { read, write, of, names, isDone };
})();
