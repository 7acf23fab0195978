"""The real configuration, on a copy of the book with two tiny chapters."""

import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from tests.project import ROOT, write_notebook

# Each run leaves a mark, so that executions can be counted.
CHAPTER = """
import helpers
with open("../runs.log", "a") as log:
    log.write("{name}")
print("the word is", helpers.WORD)
"""


@pytest.fixture
def book(tmp_path):
    for name in "helpers", "book":
        pages = shutil.ignore_patterns("*.md", "*.ipynb", "__pycache__")
        shutil.copytree(ROOT / name, tmp_path / name, ignore=pages)
    for name in "_config.yml", "requirements.txt":
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "book/index.md").write_text("# Front\n")
    (tmp_path / "_toc.yml").write_text(
        "format: jb-book\nroot: book/index\nchapters:\n- glob: notebooks/*\n"
    )
    (tmp_path / "helpers/__init__.py").write_text("WORD = 'apple'\n")
    (tmp_path / "notebooks").mkdir()
    for name in "ab":
        write_notebook(tmp_path / f"notebooks/{name}.ipynb", CHAPTER.format(name=name))
    return tmp_path


def build(book):
    """Build; return the finished process and the chapters that were executed."""
    log = book / "runs.log"
    log.write_text("")
    command = [Path(sys.executable).parent / "jupyter-book", "build", ".", "-W", "-n"]
    process = subprocess.run(command, cwd=book, capture_output=True, text=True)
    return process, "".join(sorted(log.read_text()))


def executed(book):
    process, names = build(book)
    assert process.returncode == 0, process.stdout + process.stderr
    return names


def page(book, name):
    return (book / f"_build/html/notebooks/{name}.html").read_text(encoding="utf-8")


def test_exactly_what_a_change_affects_is_executed_again(book):
    assert executed(book) == "ab"

    write_notebook(book / "notebooks/b.ipynb", CHAPTER.format(name="b"), "6 * 7")
    assert executed(book) == "b"

    notebook = nbformat.read(book / "notebooks/a.ipynb", 4)
    notebook.cells[0].source += "\n\nNew prose."
    nbformat.write(notebook, book / "notebooks/a.ipynb")
    assert executed(book) == ""
    assert "New prose." in page(book, "a")

    (book / "helpers/__init__.py").write_text("WORD = 'banana'\n")
    assert executed(book) == "ab"
    assert "the word is banana" in page(book, "a")


def test_a_failing_cell_fails_every_build_until_it_is_mended(book):
    assert executed(book) == "ab"
    write_notebook(book / "notebooks/b.ipynb", "1 / 0")
    for _ in range(2):
        process, _ = build(book)
        assert process.returncode != 0
        assert "ZeroDivisionError" in process.stdout + process.stderr


def test_buttons_appear_only_when_the_repository_is_known(book, monkeypatch):
    for name in "BOOK_REPOSITORY", "BOOK_BRANCH", "GITHUB_REPOSITORY":
        monkeypatch.delenv(name, raising=False)
    executed(book)
    assert "github.com" not in page(book, "a") and "mybinder" not in page(book, "a")
    monkeypatch.setenv("BOOK_REPOSITORY", "https://github.com/owner/book")
    assert executed(book) == ""
    launch = "mybinder.org/v2/gh/owner/book/main?urlpath=lab/tree/notebooks/a.ipynb"
    assert launch in page(book, "a")
    assert "github.com/owner/book/blob/main/notebooks/a.ipynb" in page(book, "a")
