"""Builds and rebuilds of a copy of the book, and chapter 5's Run All."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil

from benchmarks.timing import header, row
from tests.project import ROOT

BIN = Path(sys.executable).parent
BUILD = [str(BIN / "jupyter-book"), "build", ".", "-W", "-n"]
RUN_ALL = [str(BIN / "jupyter-execute"), "--timeout=900", "notebooks/05_resnet.ipynb"]
EDITS = [
    ("prose", "That is no small thing", "That is not a small thing"),
    ("a figure in chapter 5", "The surface", "One surface"),
]


def timed(command: list[str], book: Path, cores: int = 2) -> tuple[float, float]:
    """Return the seconds taken, and the most megabytes that its processes held."""
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    began, peak = time.perf_counter(), 0
    process = psutil.Popen(
        ["taskset", "-c", ",".join(map(str, allowed)), *command],
        cwd=book,
        env=os.environ | {"PYTHONPATH": str(book)},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    while process.poll() is None:
        with suppress(psutil.Error):
            children = process.children(recursive=True)
            peak = max(peak, sum(child.memory_info().rss for child in children))
        time.sleep(0.25)
    assert process.returncode == 0, command
    return time.perf_counter() - began, peak / 1e6


def run(_rng: np.random.Generator) -> None:
    with tempfile.TemporaryDirectory() as folder:
        book = Path(folder) / "book"
        skipped = shutil.ignore_patterns(".*", "_build", "node_modules")
        shutil.copytree(ROOT, book, ignore=skipped)
        for name in "node_modules", ".page-wheels":
            (book / name).symlink_to(ROOT / name)
        header("Build", "Seconds")
        row("cold", timed(BUILD, book)[0])
        chapter = book / RUN_ALL[-1]
        for name, old, new in EDITS:
            text = chapter.read_text("utf-8")
            assert old in text
            chapter.write_text(text.replace(old, new), "utf-8")
            row(f"after editing {name}", timed(BUILD, book)[0])

        header("Chapter 5, Run All", "Seconds", "Peak MB")
        for name, cores, kept in (
            ("first, one core", 1, False),
            ("first, two cores", 2, False),
            ("second", 2, True),
        ):
            if not kept:
                shutil.rmtree(book / "notebooks/.runs")
            row(name, *timed(RUN_ALL, book, cores))
