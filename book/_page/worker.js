// Holds the page's Python. The build writes files.json, and puts the runtime beside it.

const fetchPlainly = globalThis.fetch;
const failed = (error) => postMessage({ failed: String(error) });
let [received, total] = [0, Infinity];

// Pyodide fetches its own parts, so count the bytes of every download here.
globalThis.fetch = async (...request) => {
  try {
    const response = await fetchPlainly(...request);
    if (!response.ok) throw new Error(`${response.status} for ${response.url}`);
    const count = new WritableStream({
      write(chunk) {
        received += chunk.length;
        postMessage({ progress: Math.min(1, received / total) });
      },
    });
    response.clone().body.pipeTo(count).catch(failed);
    return response;
  } catch (error) {
    failed(error);
    throw error;
  }
};

async function start() {
  const { archives, bytes } = await (await fetch("files.json", { cache: "no-cache" })).json();
  total = bytes;
  const [pyodide, ...contents] = await Promise.all([
    import("./pyodide.mjs").then(({ loadPyodide }) => loadPyodide()),
    ...archives.map(async (name) => (await fetch(name)).arrayBuffer()),
  ]);
  for (const content of contents) {
    pyodide.unpackArchive(content, "zip", {
      extractDir: pyodide.runPython("__import__('site').getsitepackages()[0]"),
    });
  }
  return pyodide.pyimport("helpers.widgets.in_page").answer;
}

const ready = start();
ready.then(() => postMessage({ ready: true }), failed);
addEventListener("message", async ({ data }) => {
  const answer = await ready;
  try {
    postMessage({ result: JSON.parse(answer(data, (printed) => postMessage({ printed }))) });
  } catch (error) {
    postMessage({ crashed: String(error).trim().split("\n").at(-1) });
  }
});
