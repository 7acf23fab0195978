// Brings the figures to life. helpers/widgets/static.py writes the markup.

async function unpack(script) {
  const bytes = Uint8Array.from(atob(script.textContent), (c) => c.charCodeAt(0));
  const text = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(text).json();
}

function wirePlayButton(button, slider) {
  let timer = null;
  const stop = () => {
    clearInterval(timer);
    timer = null;
    button.textContent = "Play";
  };
  const moveTo = (position) => {
    slider.value = position;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    if (slider.value === slider.max) stop();
  };
  const advance = () => moveTo(slider.valueAsNumber + 1);
  button.addEventListener("click", () => {
    if (timer) return stop();
    button.textContent = "Pause";
    timer = setInterval(advance, button.dataset.interval);
    slider.value === slider.max ? moveTo(0) : advance();
  });
  slider.addEventListener("input", (event) => event.isTrusted && stop());
}

for (const form of document.querySelectorAll("form.explorable")) {
  const slots = form.querySelectorAll("[data-slot]");
  const controls = [...form.querySelectorAll(".control")];
  let unpacked;
  let shown = [];
  const load = () => (unpacked ??= unpack(form.querySelector("script")));

  form.addEventListener("input", async () => {
    const { pieces, states } = await load();
    let state = 0;
    for (const control of controls) {
      const texts = JSON.parse(control.dataset.texts);
      const input = control.querySelector("[type=range], :checked");
      state = state * texts.length + Number(input.value);
      if (input.type === "range") {
        input.setAttribute("aria-valuetext", texts[input.value]);
        control.querySelector(".value").textContent = texts[input.value];
      }
    }
    states[state].forEach((piece, slot) => {
      if (shown[slot] !== piece) slots[slot].innerHTML = pieces[piece];
    });
    shown = states[state];
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  for (const button of form.querySelectorAll("button")) {
    wirePlayButton(button, button.parentElement.querySelector("input"));
  }
  // Unpack as the figure nears the screen, so that the first move is as quick as any.
  new IntersectionObserver((seen) => seen.some((entry) => entry.isIntersecting) && load(), {
    rootMargin: "400px",
  }).observe(form);
  form.querySelector("fieldset").disabled = false;
}
