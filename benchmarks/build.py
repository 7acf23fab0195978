"""A cold build, and a rebuild after an edit to prose, on a copy of the book."""

import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from benchmarks.timing import header, row
from tests.project import ROOT


def build(book: Path) -> tuple[float, float]:
    """Return the seconds taken, and the sum of the notebooks' own seconds."""
    command = [
        str(Path(sys.executable).parent / "jupyter-book"),
        "build",
        ".",
        "-W",
        "-n",
    ]
    began = time.perf_counter()
    log = subprocess.run(command, cwd=book, check=True, capture_output=True, text=True)
    executing = sum(map(float, re.findall(r"executed \S+ in (\d+) s", log.stdout)))
    return time.perf_counter() - began, executing


def run(_rng: np.random.Generator) -> None:
    header("Build", "Seconds", "The notebooks' own times, added up")
    with tempfile.TemporaryDirectory() as folder:
        book = Path(folder) / "book"
        shutil.copytree(ROOT, book, ignore=shutil.ignore_patterns(".*", "_build"))
        row("cold", *build(book))
        for page, old in (
            ("book/notation.md", "you need"),
            ("notebooks/05_resnet.ipynb", "It is not."),
        ):
            text = (book / page).read_text("utf-8")
            assert old in text
            (book / page).write_text(text.replace(old, old + " Edited."), "utf-8")
            row(f"after editing prose in `{page}`", *build(book))
