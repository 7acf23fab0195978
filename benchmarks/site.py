"""The static site: its weight, the wait for its formulas, and its figures' answers."""

import gzip
import tempfile
from pathlib import Path
from statistics import median
from typing import Any
from urllib.parse import urlsplit

import numpy as np
from playwright.sync_api import Browser, sync_playwright

from benchmarks import moves, stock
from benchmarks.timing import header, row
from tests.browser import chromium
from tests.browser.servers import static_host
from tests.project import CHAPTERS, SITE, page_of

WINDOW: Any = {"width": 1366, "height": 900}
# From the very start: go to the first formula, and wait for it to be painted.
FIRST_FORMULA = """window.shownAt = (async () => {
    const frame = () => new Promise(requestAnimationFrame);
    const loaded = (font) => font.family === "MJXTEX-I" && font.status === "loaded";
    for (;;) {
        await frame();
        const formula = document.querySelector("article .math");
        formula?.scrollIntoView({behavior: "instant", block: "center"});
        const set = formula?.querySelector("mjx-math");
        if (set && [...document.fonts].some(loaded)) break;
    }
    await frame();
    return performance.now();
})()"""


def first_formula(browser: Browser, address: str) -> float:
    with browser.new_page(viewport=WINDOW) as page:
        page.add_init_script(FIRST_FORMULA)
        page.goto(address, wait_until="commit")
        return page.evaluate("window.shownAt")


def run(rng: np.random.Generator) -> None:
    columns = "Load, MB", "First formula, ms", "Ratio to stock Jupyter Book"
    header("Chapter", *columns, "Key press, ms", "Drag, ms", "Slowest drag, ms")
    with (
        sync_playwright() as playwright,
        static_host(SITE) as host,
        tempfile.TemporaryDirectory() as folder,
        static_host(stock.site(Path(folder))) as rival,
    ):
        browser = chromium.launch(playwright)
        for chapter in CHAPTERS:
            name = page_of(chapter)
            waits = [
                [first_formula(browser, f"{one}/{name}") for one in (host, rival)]
                for _ in range(5)
            ]
            ours, theirs = np.median(waits, axis=0)
            presses, drags = [], []
            with browser.new_page(viewport=WINDOW) as page:
                page.goto(f"{host}/{name}", wait_until="networkidle")
                loaded = page.evaluate(
                    "performance.getEntriesByType('resource').map(one => one.name)"
                )
                for figure in page.locator("form.explorable").all():
                    moves.watch(figure)
                    presses += moves.presses(figure, rng, 60)
                    if figure.locator(".handle").count():
                        drags.append(moves.drag(figure, rng, 60))
            files = {SITE / name, *(SITE / urlsplit(url).path[1:] for url in loaded)}
            packed = (gzip.compress(Path(file).read_bytes(), 6) for file in files)
            speeds = (
                median(presses),
                median(np.concatenate(drags)),
                max(map(median, drags)),
            )
            row(chapter.stem, sum(map(len, packed)) / 1e6, ours, theirs / ours, *speeds)
