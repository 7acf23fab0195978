// Starts the page's Python on first use, and gives it one request at a time.

globalThis.bookPython = (() => {
  const LONGEST = 60; // seconds, after which a request is taken never to end
  const mark = document.querySelector("meta[name=page-python]");
  const folder = new URL(`${mark?.content}/`, location);
  const jobs = []; // the first is the one that is running
  let [worker, ready, timer] = [null, false, 0];

  function sendNext() {
    clearTimeout(timer);
    if (!ready || !jobs.length) return;
    jobs[0].status("");
    worker.postMessage(jobs[0].request);
    timer = setTimeout(() => abandon(`Stopped after ${LONGEST} s.`), 1000 * LONGEST);
  }

  // A static host cannot interrupt a worker, so end it. Those who wait get a new one.
  function abandon(reason, count = 1) {
    clearTimeout(timer);
    worker?.terminate();
    [worker, ready] = [null, false];
    for (const job of jobs.splice(0, count)) job.reject(new Error(reason));
    if (jobs.length) start();
  }

  function start() {
    const failed = () =>
      abandon("Python could not be downloaded. Check your connection.", Infinity);
    worker = new Worker(new URL("worker.js", folder), { type: "module" });
    worker.onerror = failed;
    worker.onmessage = ({ data, target }) => {
      if (target !== worker) return;
      if (data.failed && !ready) failed();
      else if (data.crashed) abandon(`Python stopped: ${data.crashed}`);
      else if (data.printed) jobs[0]?.print(data.printed);
      else if (data.progress && !ready) {
        const share = Math.round(100 * data.progress);
        const words = share < 100 ? `Downloading Python: ${share}%` : "Starting Python…";
        for (const job of jobs) job.status(words);
      } else if (data.ready || data.result) {
        if (data.result) jobs.shift().resolve(data.result);
        ready = true;
        sendNext();
      }
    };
  }

  return {
    folder,
    // A worker cannot start from file://, and a build with no npm has no runtime.
    available: location.protocol !== "file:" && !!mark,
    ask(request, { status, print }) {
      const job = { request: JSON.stringify(request), status, print };
      const answer = new Promise((resolve, reject) => Object.assign(job, { resolve, reject }));
      status(ready ? "Waiting for another run to end…" : "Starting Python…");
      if (jobs.push(job) === 1) sendNext();
      if (!worker) start();
      const stop = () => {
        const place = jobs.indexOf(job);
        if (place === 0) abandon("Stopped.");
        else if (place > 0) jobs.splice(place, 1)[0].reject(new Error("Stopped."));
      };
      return { answer, stop };
    },
  };
})();

for (const root of document.querySelectorAll(".playground")) {
  if (!globalThis.bookPython.available) continue;
  const cell = root.closest("[data-python]");
  const definition = JSON.parse(cell.dataset.python);
  const { view } = JSON.parse(root.dataset.playground);
  const readout = root.querySelector(".readout");
  const status = (words) => {
    root.classList.toggle("waiting", words !== "");
    if (words) readout.textContent = words;
  };
  const redraw = globalThis.wirePlayground(root, async (request) => {
    try {
      return await globalThis.bookPython.ask({ ...definition, ...request, view }, { status })
        .answer;
    } catch (error) {
      const message = Object.assign(document.createElement("span"), { textContent: error.message });
      return ["", `${message.outerHTML} <button type="button">Retry</button>`];
    }
  });
  readout.addEventListener("click", ({ target }) => target.matches("button") && redraw());
}
document.documentElement.classList.toggle("no-python", !globalThis.bookPython.available);
