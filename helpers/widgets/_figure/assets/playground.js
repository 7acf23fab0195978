// Lets a reader place a playground's points. _playground/markup.py writes the HTML.
// `ask` takes the points, the text and the controls' positions, and gives a Frame.

globalThis.wirePlayground = (root, ask) => {
  const KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
  const SNAP = 0.012; // of the axes: a point dropped this near another lands exactly on it
  const { view, presets, classes, marks, most } = JSON.parse(root.dataset.playground);
  const [limits, edges, size] = [view.slice(0, 2), view.slice(2, 4), view[4]];
  const find = (selector) => root.querySelector(selector);
  const [board, typed] = [".board", ".typed input"].map(find);
  const rescale = (value, [a, b], [p, q]) => p + ((value - a) * (q - p)) / (b - a);
  let points = structuredClone(presets[0].points);
  let chosen = 0;

  globalThis.wireFigure(root, (state, waiting) =>
    ask({ state, points, text: typed?.value ?? "" }, waiting),
  );

  function showPoints() {
    chosen = Math.min(chosen, points.length - 1);
    while (board.children.length > points.length) board.lastChild.remove();
    points.forEach((point, k) => {
      const dot = board.children[k] ?? board.appendChild(document.createElement("div"));
      const share = (axis) => rescale(point[axis], limits[axis], edges[axis]) / size[axis];
      const place = `(${point[0].toFixed(2)}, ${point[1].toFixed(2)})`;
      dot.className = k === chosen ? "dot chosen" : "dot";
      if (dot.kind !== point[2]) [dot.kind, dot.innerHTML] = [point[2], marks[point[2]]];
      dot.style.cssText = `left:${100 * share(0)}%;top:${100 * share(1)}%`;
      const attributes = {
        role: "slider",
        tabindex: k === chosen ? 0 : -1,
        "aria-label": `${classes[point[2]] ?? ""} point ${k + 1} of ${points.length}`,
        "aria-roledescription": "point: arrows move it, N chooses the next, Delete removes it",
        "aria-valuenow": point[0],
        "aria-valuemin": limits[0][0],
        "aria-valuemax": limits[0][1],
        "aria-valuetext": place,
      };
      for (const pair of Object.entries(attributes)) dot.setAttribute(...pair);
    });
  }
  const leavePreset = () => {
    find(".preset").selectedIndex = presets.length;
  };
  const changed = () => {
    leavePreset();
    showPoints();
    root.bookFigure.update();
  };
  const focus = (options) => board.children[chosen]?.focus({ preventScroll: true, ...options });

  function moveTo(place) {
    const inside = (value, [low, high]) => Number(Math.min(high, Math.max(low, value)).toFixed(3));
    const near = (other) =>
      other !== points[chosen] &&
      limits.every(([low, high], k) => Math.abs(other[k] - place[k]) < SNAP * (high - low));
    const [x, y] = points.find(near) ?? place;
    points[chosen].splice(0, 2, inside(x, limits[0]), inside(y, limits[1]));
    changed();
  }
  function add(place) {
    if (most > 1 && points.length === most) {
      root.bookFigure.show({ readout: `There is room for ${most} points. Delete one first.` });
      return;
    }
    if (points.length < most) chosen = points.push([0, 0, find(".kind")?.selectedIndex ?? 0]) - 1;
    moveTo(place);
  }
  const tools = {
    add: () => add(limits.map(([low, high]) => (low + high) / 2)),
    next() {
      chosen = (chosen + 1) % points.length || 0;
      showPoints();
    },
    delete() {
      if (most > 1) points.splice(chosen, 1);
      changed();
    },
    clear() {
      points = [];
      changed();
    },
  };
  function use(tool) {
    tools[tool]();
    (board.children[chosen] ?? find("[data-tool=add]")).focus({ preventScroll: true });
  }

  function placeOf(event) {
    const box = board.getBoundingClientRect();
    const shares = [(event.clientX - box.x) / box.width, (event.clientY - box.y) / box.height];
    return shares.map((share, axis) => rescale(share * size[axis], edges[axis], limits[axis]));
  }
  const within = (place) => place.every((v, axis) => limits[axis][0] <= v && v <= limits[axis][1]);
  let grip = null;
  let missed = false;
  board.addEventListener("pointerdown", (event) => {
    // Each is in units of the dot's own radius, which grows with a slide.
    const distances = [...board.children].map((dot) => {
      const { x, y, width, height } = dot.getBoundingClientRect();
      return (
        Math.hypot(event.clientX - x - width / 2, event.clientY - y - height / 2) / (width / 2)
      );
    });
    const least = Math.min(...distances);
    // A mouse is exact, so it can put a new point close to an old one.
    missed = least > (event.pointerType === "mouse" ? 0.5 : 1);
    if (missed || event.button) return;
    event.preventDefault();
    chosen = distances.indexOf(least);
    grip = placeOf(event).map((value, axis) => value - points[chosen][axis]);
    board.setPointerCapture(event.pointerId);
    showPoints();
    focus({ focusVisible: false });
  });
  board.addEventListener("pointermove", (event) => {
    if (grip) moveTo(placeOf(event).map((value, axis) => value - grip[axis]));
  });
  for (const name of ["pointerup", "pointercancel"]) {
    board.addEventListener(name, () => {
      grip = null;
    });
  }
  board.addEventListener("click", (event) => {
    if (!missed || !within(placeOf(event))) return;
    add(placeOf(event));
    focus({ focusVisible: false });
  });
  board.addEventListener("keydown", (event) => {
    const tool = { Delete: "delete", Backspace: "delete", n: "next", N: "next" }[event.key];
    if ((!tool && !(event.key in KEYS)) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (tool) return use(tool);
    const stride = event.shiftKey ? 0.1 : 0.02;
    moveTo(
      limits.map(
        ([low, high], k) => points[chosen][k] + KEYS[event.key][k] * stride * (high - low),
      ),
    );
  });

  for (const button of root.querySelectorAll("[data-tool]")) {
    button.addEventListener("click", () => use(button.dataset.tool));
  }
  find(".preset").addEventListener("input", ({ target }) => {
    const preset = presets[target.selectedIndex];
    [points, chosen] = [structuredClone(preset.points), 0];
    if (typed) typed.value = preset.text;
    showPoints(); // the event goes on to wireFigure, which redraws
  });
  typed?.addEventListener("input", leavePreset);
  showPoints();

  // What a link to the playground needs.
  const possible = (point) => point.length === 3 && within(point.slice(0, 2)) && point[2] in marks;
  root.board = {
    points: () => points,
    accepts: (list) => list.length <= most && list.every(possible),
    place(list) {
      [points, chosen] = [list, 0];
      leavePreset();
      showPoints();
    },
  };
};
