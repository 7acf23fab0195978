// Shows how much of each chapter is done, and offers to go on where the reader stopped.

// The section that was read last: { version, page, anchor, heading, time }.
globalThis.lastPlace = {
  key: "answer-and-route/place",
  get() {
    try {
      return JSON.parse(localStorage.getItem(this.key));
    } catch {
      return null;
    }
  },
  set({ page, anchor, heading, time }) {
    try {
      localStorage.setItem(this.key, JSON.stringify({ version: 1, page, anchor, heading, time }));
    } catch {
      // A browser that keeps nothing says so where it matters, beside an answer.
    }
  },
};

{
  const { bookChapters, bookWork, lastPlace } = globalThis;
  const root = new URL(document.documentElement.dataset.content_root, location);
  const addressOf = (page) => new URL(`${encodeURI(page)}.html`, root);
  const isDone = (name) => bookWork.isDone(bookWork.read(name));
  const here = bookChapters.find(({ page }) => addressOf(page).pathname === location.pathname);
  const links = [...document.querySelectorAll(".book-contents > ul > li > a, .chapters a")];

  function showShare({ page, names }) {
    const done = names.filter(isDone).length;
    const { pathname } = addressOf(page);
    for (const link of links.filter((one) => one.pathname === pathname)) {
      link.querySelector(".share")?.remove();
      if (!done) continue;
      const share = document.createElement("span");
      share.className = "share";
      share.textContent = ` ${done} of ${names.length} done`;
      share.style.setProperty("--share", `${(100 * done) / names.length}%`);
      link.append(share);
    }
  }

  function tickExercises() {
    for (const heading of document.querySelectorAll("h3.exercise")) {
      const boxes = [...heading.parentElement.querySelectorAll("[data-name]:not(.shown)")];
      const solved = boxes.length > 0 && boxes.every((box) => isDone(box.dataset.name));
      heading.classList.toggle("solved", solved);
    }
  }

  function offerToGoOn() {
    const place = lastPlace.get();
    const chapter = bookChapters.find(({ page }) => page === place?.page);
    for (const link of chapter ? document.querySelectorAll(".go-on") : []) {
      link.href = `${addressOf(chapter.page)}#${encodeURIComponent(place.anchor)}`;
      link.textContent = `Go on from “${place.heading}”`;
      link.title = chapter.title;
      link.hidden = false;
    }
  }

  // The place is the last heading above the upper part of the screen.
  function notePlace() {
    const above = (one) => one.getBoundingClientRect().top < innerHeight / 4;
    const heading = [...document.querySelectorAll("article section > :is(h2, h3)")].findLast(above);
    if (!heading || document.body.matches(".embedding")) return;
    const words = heading.textContent.replace(/#$/, "");
    const anchor = heading.parentElement.id;
    lastPlace.set({ page: here.page, anchor, heading: words, time: Date.now() });
  }

  bookChapters.forEach(showShare);
  tickExercises();
  offerToGoOn();
  // This runs at each key that is typed, so it counts only the chapter that has changed.
  addEventListener("work", ({ detail: name }) => {
    const chapter = bookChapters.find(({ names }) => names.includes(name));
    if (chapter) showShare(chapter);
    if (chapter === here) tickExercises();
  });
  addEventListener("imported", offerToGoOn);
  let timer;
  if (here) {
    addEventListener("scroll", () => {
      clearTimeout(timer);
      timer = setTimeout(notePlace, 150);
    });
  }
}
