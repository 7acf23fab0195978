"""Practice in the page, a reader's work as a file, and homework for a class."""

import json
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import numpy as np
from playwright.sync_api import Page, sync_playwright

from benchmarks.slides import PAINTED
from benchmarks.timing import header, row
from tests.browser import chromium
from tests.project import CHAPTERS, SITE, page_of

CLICK = f"""async (button) => {{
    const began = performance.now();
    button.click();
    return await ({PAINTED})() - began;
}}"""


def homework(chapter: Path, copies: int, seed: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "notebooks").mkdir()
        shutil.copy(chapter, Path(folder, "notebooks"))
        Path(folder, "bookbuild").symlink_to(chapter.parents[1] / "bookbuild")
        command = [sys.executable, "-m", "bookbuild.homework", f"--seed={seed}"]
        command += [f"--chapter={chapter.stem}", f"--copies={copies}"]
        began = time.perf_counter()
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        return time.perf_counter() - began


def transfer(page: Page, rng: np.random.Generator) -> tuple[float, float]:
    """Import a text of 2 kB for every answer in the book, and export them again."""
    names = page.evaluate("bookChapters.flatMap((one) => one.names)")
    work = {name: {"text": rng.bytes(1000).hex()} for name in names}
    data = json.dumps({"format": "answer-and-route work", "version": 1, "work": work})
    began = time.perf_counter()
    page.locator(".your-work input").set_input_files(
        {"name": "work.json", "mimeType": "application/json", "buffer": data.encode()}
    )
    page.get_by_text(f"Imported {len(names)}").wait_for()
    imported = 1000 * (time.perf_counter() - began)
    return imported, page.locator(".export").evaluate(CLICK)


def run(rng: np.random.Generator) -> None:
    columns = "Check, ms", "Another, ms", "Import, ms", "Export, ms"
    header("Chapter", *columns, "80 sheets, s", "1,000 sheets, s")
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        for chapter in CHAPTERS:
            checks, others = [], []
            with browser.new_page() as page:
                page.goto(f"{SITE.as_uri()}/{page_of(chapter)}")
                for box in page.locator(".practice:has(.another)").all():
                    box.locator("input").fill(str(rng.integers(100)))
                    checks.append(box.locator(".check").evaluate(CLICK))
                    others.append(box.locator(".another").evaluate(CLICK))
                moved = transfer(page, rng)
            sheets = [
                homework(chapter, n, int(rng.integers(10**9))) for n in (80, 1000)
            ]
            row(chapter.stem, median(checks), median(others), *moved, *sheets)
