"""The static site: its weight, the wait to read it, and a move of each control."""

import gzip
import shutil
import tempfile
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

import numpy as np
from playwright.sync_api import Browser, sync_playwright

from benchmarks.timing import header, row
from tests.browser import chromium
from tests.browser.servers import static_host
from tests.project import CHAPTERS, SITE, page_of

# Scroll to the first theorem at once, and wait until all that is on screen is ready.
READY = """async () => {
    const frame = () => new Promise(requestAnimationFrame);
    const theorem = document.querySelector("article blockquote");
    const onScreen = (element) => {
        const box = element.getBoundingClientRect();
        return box.height && box.bottom > 0 && box.top < innerHeight;
    };
    const waiting = (math) => !math.querySelector("mjx-math") && onScreen(math);
    do {
        theorem.scrollIntoView({behavior: "instant"});
        await frame();
    } while (document.querySelector("fieldset:disabled")
             || [...document.querySelectorAll("article .math")].some(waiting));
    await document.fonts.ready;
    return performance.now();
}"""
# From an input event, at a random moment, to the end of the frame that shows it.
MOVES = """async (form) => {
    const pause = (ms) => new Promise((done) => setTimeout(done, ms));
    form.scrollIntoView({behavior: "instant"});
    await pause(800);
    const times = [];
    for (const control of form.querySelectorAll(".control")) {
        const inputs = control.querySelectorAll("input");
        const count = JSON.parse(control.dataset.texts).length;
        for (let move = 0; move < 6; move++) {
            await pause(20 + 17 * Math.random());
            const input = inputs[move % inputs.length];
            const began = performance.now();
            if (input.type === "radio") input.checked = true;
            else input.value = (input.valueAsNumber + 1) % count;
            input.dispatchEvent(new Event("input", {bubbles: true}));
            await new Promise(requestAnimationFrame);
            await pause(0);
            times.push(performance.now() - began);
        }
    }
    return times;
}"""


def with_defaults(html: str) -> str:
    """Undo our two changes: typeset everything at once, and load the icon script."""
    lazy = '"load": ["ui/lazy"]'
    assert lazy in html
    icons = '<script src="../_static/scripts/fontawesome.js"></script></head>'
    return html.replace(lazy, '"load": []').replace("</head>", icons)


def ready_after(browser: Browser, address: str) -> float:
    with browser.new_page(viewport={"width": 1366, "height": 900}) as page:
        page.goto(address, wait_until="domcontentloaded")
        return page.evaluate(READY)


def run(_rng: np.random.Generator) -> None:
    header(
        "Chapter",
        "Load, MB",
        "Ready, ms",
        "Ratio to defaults",
        "Move, ms",
        "Slowest figure, ms",
    )
    with (
        tempfile.TemporaryDirectory() as folder,
        sync_playwright() as playwright,
        static_host(folder) as host,
    ):
        root = Path(shutil.copytree(SITE, folder, dirs_exist_ok=True))
        browser = chromium.launch(playwright)
        for chapter in CHAPTERS:
            name = page_of(chapter)
            rival = name.replace(".html", "_defaults.html")
            (root / rival).write_text(
                with_defaults((root / name).read_text("utf-8")), "utf-8"
            )
            waits = [
                [ready_after(browser, f"{host}/{one}") for one in (name, rival)]
                for _ in range(3)
            ]
            ours, theirs = np.median(waits, axis=0)
            with browser.new_page(viewport={"width": 1366, "height": 900}) as page:
                page.goto(f"{host}/{name}")
                moves = [
                    form.evaluate(MOVES)
                    for form in page.locator("form.explorable").all()
                ]
                loaded = page.evaluate(
                    "performance.getEntriesByType('resource').map(one => one.name)"
                )
            files = {root / name, *(root / urlsplit(url).path[1:] for url in loaded)}
            size = sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) / 1e6
            typical = median(time for times in moves for time in times)
            row(
                chapter.stem,
                size,
                ours,
                theirs / ours,
                typical,
                max(map(median, moves)),
            )
