"""Each notebook in a real JupyterLab: running it, and a move of each control."""

import tempfile
import time
from pathlib import Path
from statistics import median

import nbformat
import numpy as np
from playwright.sync_api import sync_playwright

from benchmarks import moves
from benchmarks.timing import header, row
from tests.browser import chromium
from tests.browser.servers import jupyterlab
from tests.project import CHAPTERS, ROOT, copy_with_runs

BEFORE = f"""import sys; sys.path.append({str(ROOT)!r})
from benchmarks import interact; interact.record_figures()"""
AFTER = """import resource, warnings
print("peak", resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1000, "MB")"""
RIVALS = """warnings.simplefilter("ignore")
for scene in interact.scenes: interact.show(scene)"""


def run(rng: np.random.Generator) -> None:
    header(
        "Chapter",
        "First figure, s",
        "Run all, s",
        "Peak MB",
        "Key press, ms",
        "Ratio to `interact`",
        "Drag, ms",
        "Slowest drag, ms",
    )
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        for (
            chapter
        ) in CHAPTERS:  # with chapter 5's runs kept; `build` times the training
            notebook, code = nbformat.read(chapter, 4), nbformat.v4.new_code_cell
            notebook.cells = [code(BEFORE), *notebook.cells, code(AFTER)]
            with (
                tempfile.TemporaryDirectory() as folder,
                jupyterlab(Path(folder)) as open_notebook,
                browser.new_page(viewport={"width": 1400, "height": 1000}) as page,
            ):
                copy_with_runs(chapter, Path(folder))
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
                figures, ours, drags = page.locator("form.explorable").all(), [], []
                for figure in figures:
                    moves.watch(figure)
                    ours += moves.presses(figure, rng, 200)
                    if figure.locator(".handle").count():
                        drags.append(moves.drag(figure, rng, 150))
                page.evaluate(
                    """(source) => {
                        const notebook = jupyterapp.shell.currentWidget.content;
                        notebook.activeCellIndex = notebook.widgets.length - 1;
                        notebook.activeCell.model.sharedModel.setSource(source);
                        return jupyterapp.commands.execute("notebook:run-cell");
                    }""",
                    RIVALS,
                )
                page.locator(".rival img").nth(len(figures) - 1).wait_for()
                theirs = []
                for figure in page.locator(".rival").all():
                    moves.watch(figure)
                    theirs += moves.presses(figure, rng, 600)
            speeds = median(ours), median(theirs) / median(ours)
            dragging = median(np.concatenate(drags)), max(map(median, drags))
            row(chapter.stem, first, whole, peak, *speeds, *dragging)
