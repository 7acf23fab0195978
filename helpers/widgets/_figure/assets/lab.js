// In a notebook, the pictures come from the kernel. live.py puts figure.js before this.

export default {
  render({ model, el }) {
    const view = Math.random();
    let has = {};
    let answer;
    model.on("msg:custom", (reply) => reply.view === view && answer(reply));
    el.innerHTML = model.get("html");
    // JupyterLab would take the arrow keys for moving between cells.
    el.dataset.lmSuppressShortcuts = "true";
    const root = el.querySelector(".explorable");
    const wire = root.matches(".playground") ? globalThis.wirePlayground : globalThis.wireFigure;
    wire(root, async (state, waiting) => {
      waiting(
        "This picture is out of date: the kernel has not answered. If it is busy, wait. " +
          "If it has stopped or restarted, choose Run → Run All Cells.",
      );
      const { marks, news } = await new Promise((resolve) => {
        answer = resolve;
        model.send({ view, state, has: Object.keys(has) });
      }).catch(() => {
        throw new Error("Its kernel has gone. Choose Run → Run All Cells.");
      });
      has = Object.fromEntries(Object.values(marks).map((mark) => [mark, news[mark] ?? has[mark]]));
      return Object.fromEntries(Object.entries(marks).map(([field, mark]) => [field, has[mark]]));
    });
  },
};
