"""Each deck of slides: the wait to open it, turn it, drag a handle, and print."""

import gzip
import time
from statistics import median

import numpy as np
from playwright.sync_api import sync_playwright

from benchmarks import moves
from benchmarks.timing import header, row
from tests.browser import chromium
from tests.browser.servers import static_host
from tests.project import CHAPTERS, SITE, part_of

PAINTED = """async () => {
    await new Promise(requestAnimationFrame);
    await new Promise((done) => setTimeout(done));
    return performance.now();
}"""
OPENED = f"""window.openedAt = new Promise((done) =>
    document.addEventListener("ready", () => done(({PAINTED})()), true))"""
TURNS = f"""async () => {{
    const times = [];
    for (let slide = 1; slide < Reveal.getTotalSlides(); slide++) {{
        const began = performance.now();
        Reveal.slide(slide);
        times.push(await ({PAINTED})() - began);
    }}
    return times;
}}"""


def run(rng: np.random.Generator) -> None:
    header(
        "Chapter",
        "File, MB",
        "Open, ms",
        "Turn, ms",
        "Slowest, ms",
        "Drag, ms",
        "Print, s",
    )
    with sync_playwright() as playwright, static_host(SITE) as host:
        browser = chromium.launch(playwright)
        for chapter in CHAPTERS:
            name, drags = part_of(chapter, "slides"), []
            with browser.new_page(viewport={"width": 1920, "height": 1080}) as page:
                page.add_init_script(OPENED)
                page.goto(f"{host}/{name}")
                opened = page.evaluate("openedAt")
                page.locator(".stale").wait_for(state="detached")
                turns = page.evaluate(TURNS)
                for slide in page.locator("section:has(.handle)").all():
                    slide.evaluate("s => Reveal.slide(Reveal.getIndices(s).h)")
                    moves.watch(figure := slide.locator(".explorable"))
                    drags += moves.drag(figure, rng, 60)
                began = time.perf_counter()
                page.pdf(prefer_css_page_size=True)
                printing = time.perf_counter() - began
            size = len(gzip.compress((SITE / name).read_bytes(), 6)) / 1e6
            waits = opened, median(turns), max(turns), median(drags), printing
            row(chapter.stem, size, *waits)
