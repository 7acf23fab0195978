"""Time a figure's answers, from a real key press or pointer move to the paint."""

import numpy as np
from playwright.sync_api import Locator

from tests.browser.acting import centre, far_corner

# A time runs from the input's own stamp to the end of the frame that shows its picture.
WATCH = """(figure) => {
    figure.times = [];
    let began = null;
    const note = (event) => { began = event.timeStamp; };
    for (const name of ["pointermove", "keydown"])
        figure.addEventListener(name, note, true);
    new MutationObserver(async () => {
        if (!figure.querySelector(".moving svg, img")) return;
        const since = began;
        began = null;
        await new Promise(requestAnimationFrame);
        await new Promise((done) => setTimeout(done));
        if (since !== null) figure.times.push(performance.now() - since);
    }).observe(figure.querySelector(".moving, .widget-output"),
               {childList: true, subtree: true});
    figure.scrollIntoView({block: "center"});
}"""


def _taken(figure: Locator) -> list[float]:
    return figure.evaluate("figure => figure.times.splice(0)")


def watch(figure: Locator) -> None:
    figure.evaluate(WATCH)
    figure.page.wait_for_timeout(700)


def presses(figure: Locator, rng: np.random.Generator, pause: int) -> list[float]:
    """Press an arrow twice on each control, to reach states not yet drawn."""
    for control in figure.locator(
        "[type=range], .options :checked, .handle, .noUi-handle"
    ).all():
        at = control.evaluate(
            "c => (c.value ?? c.ariaValueNow) / (c.max || c.ariaValueMax || 9)"
        )
        control.focus()
        for _ in range(2):
            figure.page.keyboard.press("ArrowLeft" if at > 0.5 else "ArrowRight")
            figure.page.wait_for_timeout(pause + 17 * rng.random())
    return _taken(figure)


def drag(figure: Locator, rng: np.random.Generator, pause: int) -> list[float]:
    """Carry a handle across its panel, or a playground's point to and fro."""
    handle, mouse = figure.locator(".handle, .dot.chosen").first, figure.page.mouse
    mouse.move(*(start := np.array(centre(handle))))
    end = (
        far_corner(handle)
        if handle.get_attribute("data-point")
        else np.add(start, (60, -40))
    )
    mouse.down()
    for x, y in np.linspace(start, end, 13)[1:]:
        mouse.move(x, y)
        figure.page.wait_for_timeout(pause + 17 * rng.random())
    mouse.up()
    return _taken(figure)
