"""Each notebook in a real JupyterLab: running it, and a move of each control."""

import tempfile
import time
from pathlib import Path
from statistics import median

import nbformat
import numpy as np
from playwright.sync_api import Locator, sync_playwright

from benchmarks.timing import header, row
from tests.browser import chromium
from tests.browser.servers import jupyterlab
from tests.project import CHAPTERS, ROOT

BEFORE = f"""import sys; sys.path.append({str(ROOT)!r})
from benchmarks import interact; interact.record_figures()"""
AFTER = """import resource, warnings
print("peak", resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1000, "MB")"""
RIVALS = """warnings.simplefilter("ignore")
for scene in interact.scenes: interact.show(scene)"""

# Each move goes to a state that has not been drawn, and ends when it is painted.
MOVES = """async (figure) => {
    const pause = (ms) => new Promise((done) => setTimeout(done, ms));
    const picture = () => figure.querySelector("img, .moving [role=img]");
    figure.scrollIntoView();
    await pause(300);
    const moves = [];
    for (const handle of figure.querySelectorAll(".noUi-handle")) {
        const [now, end] = [+handle.ariaValueNow, +handle.ariaValueMax];
        const key = now > end / 2 ? "ArrowLeft" : "ArrowRight";
        const press = () => handle.dispatchEvent(new KeyboardEvent("keydown", {key}));
        moves.push(press, press);
    }
    for (const group of figure.querySelectorAll(".widget-toggle-buttons")) {
        moves.push(() => group.querySelector("button:not(.mod-active)").click());
    }
    const times = [];
    for (const move of moves) {
        const [before, began] = [picture(), performance.now()];
        const stale = () =>
            !picture() || picture() === before || picture().complete === false;
        move();
        do await new Promise(requestAnimationFrame);
        while (stale() && performance.now() - began < 3000);
        await pause(0);
        if (!stale()) times.push(performance.now() - began);
        await pause(120);
    }
    return times;
}"""


def moves(figures: Locator) -> list[list[float]]:
    return [figure.evaluate(MOVES) for figure in figures.all()]


def run(_rng: np.random.Generator) -> None:
    header(
        "Chapter",
        "First figure, s",
        "Run all, s",
        "Peak MB",
        "Move, ms",
        "Ratio to `interact`",
        "Worst figure's ratio",
    )
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        for chapter in CHAPTERS:
            notebook, code = nbformat.read(chapter, 4), nbformat.v4.new_code_cell
            notebook.cells = [code(BEFORE), *notebook.cells, code(AFTER)]
            with (
                tempfile.TemporaryDirectory() as folder,
                jupyterlab(Path(folder)) as open_notebook,
                browser.new_page(viewport={"width": 1400, "height": 1000}) as page,
            ):
                nbformat.write(notebook, Path(folder) / chapter.name)
                open_notebook(page, chapter.name)
                began = time.perf_counter()
                page.evaluate(
                    "void jupyterapp.commands.execute('notebook:run-all-cells')"
                )
                page.locator(".explorable").first.wait_for(timeout=600_000)
                first = time.perf_counter() - began
                last = page.locator(".jp-OutputArea-output pre", has_text="peak ")
                peak = last.inner_text(timeout=600_000).split()[1]
                whole = time.perf_counter() - began
                ours = moves(page.locator(".jupyter-widgets.explorable"))
                page.evaluate(
                    """(source) => {
                        const notebook = jupyterapp.shell.currentWidget.content;
                        notebook.activeCellIndex = notebook.widgets.length - 1;
                        notebook.activeCell.model.sharedModel.setSource(source);
                        return jupyterapp.commands.execute("notebook:run-cell");
                    }""",
                    RIVALS,
                )
                page.locator(".rival img").nth(len(ours) - 1).wait_for()
                theirs = moves(page.locator(".rival"))
            own, other = (
                median(t for times in all_ for t in times) for all_ in (ours, theirs)
            )
            worst = min(median(b) / median(a) for a, b in zip(ours, theirs))
            row(chapter.stem, first, whole, peak, own, other / own, worst)
