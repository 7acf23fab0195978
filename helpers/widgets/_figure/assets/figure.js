// Carries a figure's events to whoever has its pictures. markup.py writes the HTML.
// `ask` takes the position of each control, and gives fields of a Frame (frames.py). It also
// gets `waiting`, with which it can say why it is slow.
// It leaves `bookFigure` on the form, through which links and slides read and set the controls.

globalThis.wireFigure = (form, ask) => {
  const SLOP = 8; // pixels that a finger may wander before it has chosen a direction
  const KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  const PATIENCE = 400; // milliseconds for which an old picture may stand without a notice
  const shown = {};
  let places = JSON.parse(form.dataset.places || "null");

  const controls = [...form.querySelectorAll(".control")].map((element) => {
    const input = () => element.querySelector("[type=range], [type=hidden], :checked");
    return {
      element,
      input,
      name: element.querySelector(".name").textContent,
      texts: JSON.parse(element.dataset.texts),
      rows: Number(element.dataset.rows),
      position: () => Number(input().value),
      choose(position) {
        const option = element.querySelectorAll("[type=radio]")[position];
        if (option) option.checked = true;
        else input().value = position;
      },
    };
  });
  const points = controls.filter((control) => control.rows);
  points.forEach((point, number) => {
    point.handle = form.querySelector(`[data-point="${number}"]`);
    point.percents = () => places.grids[number];
    point.cell = () => {
      const position = point.position();
      return [Math.floor(position / point.rows), position % point.rows];
    };
  });

  function showValues() {
    for (const { element, texts, input, handle, cell, percents } of controls) {
      const text = texts[input().value];
      element.querySelector(".value")?.replaceChildren(text);
      if (input().type !== "radio") (handle ?? input()).setAttribute("aria-valuetext", text);
      if (handle) {
        handle.setAttribute("aria-valuenow", input().value);
        [handle.style.left, handle.style.top] = cell().map((k, axis) => `${percents()[axis][k]}%`);
      }
    }
  }

  function show(frame) {
    for (const [field, html] of Object.entries(frame)) {
      const slot = form.querySelector(`[data-slot=${field}]`);
      if (slot && shown[field] !== html) slot.innerHTML = html;
    }
    if (frame.places && shown.places !== frame.places) {
      places = JSON.parse(frame.places);
      form.querySelectorAll(".handles .panel").forEach((panel, k) => {
        panel.style.aspectRatio = places.shapes[k];
      });
      showValues();
    }
    Object.assign(shown, frame);
  }

  // A picture that is not the one that the controls name is faded, and a notice says why.
  const notice = form.querySelector(".notice");
  function notify(words, failed = false) {
    form.classList.toggle("stale", words !== "");
    notice.firstChild.textContent = words;
    notice.lastChild.hidden = !failed;
  }

  async function draw(state) {
    let [reason, late] = ["Drawing…", false];
    const timer = setTimeout(() => {
      late = true;
      notify(reason);
    }, PATIENCE);
    const waiting = (words) => {
      reason = words;
      if (late) notify(reason);
    };
    try {
      show(await ask(state, waiting));
      notify("");
      return true;
    } catch (error) {
      notify(`This picture is out of date. ${error.message}`, true);
      return false;
    } finally {
      clearTimeout(timer);
    }
  }

  // One request at a time: moves made meanwhile are dropped, all but the last.
  // The promise says whether the picture has caught up with the controls.
  let [drawing, moved] = [null, false];
  async function catchUp() {
    let drawn;
    while (moved) {
      moved = false;
      drawn = await draw(controls.map((control) => control.position()));
    }
    drawing = null;
    return drawn;
  }
  function update() {
    showValues();
    moved = true;
    drawing ??= catchUp();
    return drawing;
  }

  function movePoint(point, [column, row]) {
    const position = String(column * point.rows + row);
    if (point.input().value === position) return;
    point.input().value = position;
    form.classList.add("touched");
    update();
  }

  function wirePanel(panel) {
    const own = points.filter((point) => panel.contains(point.handle));
    const offset = ({ handle }, event) => {
      const box = handle.getBoundingClientRect();
      return [event.clientX - box.x - box.width / 2, event.clientY - box.y - box.height / 2];
    };
    const least = (items, size) => items.reduce((a, b) => (size(b) < size(a) ? b : a));
    const nearest = (event) => least(own, (point) => Math.hypot(...offset(point, event)));
    const goTo = (point, event, grip = [0, 0]) => {
      const box = panel.getBoundingClientRect();
      const x = (100 * (event.clientX - grip[0] - box.x)) / box.width;
      const y = (100 * (event.clientY - grip[1] - box.y)) / box.height;
      const snap = (list, at) => least([...list.keys()], (k) => Math.abs(list[k] - at));
      movePoint(point, [snap(point.percents()[0], x), snap(point.percents()[1], y)]);
    };
    let drag = null;
    let tapped = false;
    panel.addEventListener("pointerdown", (event) => {
      const point = nearest(event);
      const onHandle = event.target.matches(".handle");
      // Beside the handle, a finger may mean to scroll, so wait and see if it taps.
      tapped = event.pointerType === "touch" && !onHandle;
      if (tapped || event.button) return;
      event.preventDefault();
      drag = { point, grip: onHandle ? offset(point, event) : [0, 0] };
      point.handle.setPointerCapture(event.pointerId);
      point.handle.focus({ preventScroll: true, focusVisible: false });
      goTo(point, event, drag.grip);
    });
    panel.addEventListener("pointermove", (event) => drag && goTo(drag.point, event, drag.grip));
    panel.addEventListener("lostpointercapture", () => {
      drag = null;
    });
    panel.addEventListener("click", (event) => tapped && goTo(nearest(event), event));
  }

  function wireKeys(point) {
    point.handle.tabIndex = 0;
    point.handle.addEventListener("keydown", (event) => {
      if (!(event.key in KEYS) || event.altKey || event.metaKey) return;
      event.preventDefault();
      const stepped = point.cell().map((k, axis) => {
        const list = point.percents()[axis];
        const way = Math.sign(list.at(-1) - list[0]) * KEYS[event.key][axis];
        return Math.max(0, Math.min(list.length - 1, k + way * (event.shiftKey ? 5 : 1)));
      });
      movePoint(point, stepped);
    });
  }

  // A slider jumps as soon as it is touched. Hold it until the finger taps or goes sideways.
  function wireTouch(slider) {
    let held = null;
    const travel = (event) => {
      const { clientX, clientY } = event.changedTouches[0];
      return [Math.abs(clientX - held.x), Math.abs(clientY - held.y)];
    };
    const release = () => {
      slider.value = held.wanted;
      held = null;
      update();
    };
    slider.addEventListener("pointerdown", (event) => {
      const start = { x: event.clientX, y: event.clientY, value: slider.value };
      held = event.pointerType === "touch" ? { ...start, wanted: slider.value } : null;
    });
    slider.addEventListener("input", (event) => {
      if (!held) return;
      [held.wanted, slider.value] = [slider.value, held.value];
      event.stopPropagation();
    });
    const wandered = (event) => {
      if (!held || held.scrolling) return;
      const [across, down] = travel(event);
      if (Math.max(across, down) < SLOP) return;
      if (across > down) release();
      else held.scrolling = true;
    };
    slider.addEventListener("touchmove", wandered, { passive: true });
    slider.addEventListener("touchend", () => {
      if (held && !held.scrolling) release();
      held = null;
    });
    slider.addEventListener("touchcancel", () => {
      held = null;
    });
  }

  function wirePlayButton(button, slider) {
    let run = null; // the one that is playing
    const setRun = (next) => {
      run = next;
      button.classList.toggle("playing", run !== null);
      button.textContent = run ? "Pause" : "Play";
    };
    async function play() {
      const own = Symbol();
      setRun(own);
      for (let k = slider.value === slider.max ? 0 : slider.valueAsNumber + 1; run === own; k++) {
        slider.value = k;
        const drawn = await update();
        if (run === own && (!drawn || slider.value === slider.max)) setRun(null);
        await new Promise((resolve) => setTimeout(resolve, button.dataset.interval));
      }
    }
    button.addEventListener("click", () => (run ? setRun(null) : play()));
    slider.addEventListener("input", () => setRun(null));
  }

  form.querySelector("fieldset").addEventListener("input", update);
  form.addEventListener("submit", (event) => event.preventDefault());
  // The arrows belong to the control, and not to the notebook or the slides round it.
  form.addEventListener("keydown", (event) => event.key in KEYS && event.stopPropagation());
  notice.lastChild.addEventListener("click", update);
  globalThis.shareKeys(form);
  new Set(points.map((point) => point.handle.parentElement)).forEach(wirePanel);
  form.querySelectorAll("[type=range]").forEach(wireTouch);
  points.forEach(wireKeys);
  for (const button of form.querySelectorAll("[data-interval]")) {
    wirePlayButton(button, button.parentElement.querySelector("input"));
  }
  form.querySelector("fieldset").disabled = false;
  form.bookFigure = { controls, update, show };
};
