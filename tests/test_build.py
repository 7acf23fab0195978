"""The real configuration, on a copy of the book with two tiny chapters."""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as prose

from tests.project import ROOT, write_notebook

pytestmark = pytest.mark.slow

# Each run leaves a mark, so that executions can be counted.
CHAPTER = """
import helpers
with open("../runs.log", "a") as log:
    log.write("{name}")
print("the word is", helpers.WORD)
"""


@pytest.fixture
def book(tmp_path):
    for name in "helpers", "bookbuild":
        caches = shutil.ignore_patterns("__pycache__")
        shutil.copytree(ROOT / name, tmp_path / name, ignore=caches)
    shutil.copy(ROOT / "_config.yml", tmp_path)
    (tmp_path / "book").mkdir()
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
    # JupyterLab saves these too, when a reader unfolds a cell or runs it.
    notebook.cells[1].metadata["jupyter"] = {"source_hidden": False}
    notebook.cells[1].outputs = [nbformat.v4.new_output("stream", text="left over")]
    nbformat.write(notebook, book / "notebooks/a.ipynb")
    assert executed(book) == ""
    assert "New prose." in page(book, "a") and "left over" not in page(book, "a")

    (book / "helpers/__init__.py").write_text("WORD = 'banana'\n")
    assert executed(book) == "ab"
    assert "the word is banana" in page(book, "a")


def site(book):
    files = filter(Path.is_file, (book / "_build/html").rglob("*"))
    return {file.relative_to(book): file.read_bytes() for file in files}


def test_a_warm_folder_gives_the_site_of_a_clean_one(book):
    marks, extra = book / "notebooks/marks.csv", book / "elsewhere"
    marks.write_text("mark\n41\n")
    extra.mkdir()
    reads = "import os, pandas; print('total', pandas.read_csv('marks.csv').mark.sum())"
    write_notebook(
        book / "notebooks/c.ipynb", reads, "print(os.listdir('../elsewhere'))"
    )
    executed(book)
    assert "total 41" in page(book, "c")

    marks.write_text("mark\n42\n")
    (book / "notebooks/b.ipynb").unlink()
    assert executed(book) == "" and "total 42" in page(book, "c")
    (extra / "arrival").touch()
    assert executed(book) == "" and "arrival" in page(book, "c")
    warm = site(book)
    shutil.rmtree(book / "_build")
    executed(book)
    assert warm == site(book)


def test_a_fault_fails_every_build_with_its_cell_until_it_is_mended(book):
    """`test_reading` has the other mistakes, which need no whole build to be found."""
    path = book / "notebooks/b.ipynb"
    for cell, message, builds in [
        (code("1 / 0"), r"b.ipynb, cell 2 \(“1 / 0”\): It failed.*ZeroDivision", 2),
        (code("import sys; sys.stderr.write('Oh')"), "b.ipynb, cell 2 .* to stderr", 1),
        (prose("[Gone](gone.ipynb)"), "b.ipynb, cell 2:.*gone.ipynb", 2),
    ]:
        write_notebook(path, cell)
        for _ in range(builds):
            process, _ = build(book)
            said = process.stdout + process.stderr
            assert process.returncode != 0 and re.search(message, said, re.DOTALL)
    write_notebook(path, CHAPTER.format(name="b"))
    executed(book)
    assert "the word is apple" in page(book, "a") and "apple" in page(book, "b")


def test_a_sixth_chapter_marked_as_the_docs_say_gets_its_pack(book):
    guide = (ROOT / "docs/writing-a-chapter.md").read_text("utf-8")
    marked = re.search(r"```markdown\n(.*?)```", guide, re.DOTALL)[1]
    rest = """> **Theorem 6.1 (one step).** Rate 1 arrives.

*Proof.* Put in the rate. Nothing is left. ∎

## What to remember

- Try rate 1.

## Exercises

### 1. Twice as steep

Find the best rate.

<details><summary>Solution</summary>

Halve it.

</details>"""
    figure = "# Figure: a line\nfrom helpers.widgets import Slider, explore\n"
    figure += (
        "explore(lambda ax, k: ax.plot([0, k]), k=Slider('k', [1, 2]), description='A')"
    )
    write_notebook(path := book / "notebooks/six.ipynb", figure)
    notebook = nbformat.read(path, 4)
    notebook.cells[0].source = f"# 6. Rates & <steps\n\n{marked}"
    notebook.cells.append(nbformat.v4.new_markdown_cell(rest))
    nbformat.write(notebook, path)
    (book / "book/lecturers.md").write_text(
        "# For lecturers\n\n<div class='plans'></div>\n"
    )
    with (book / "_toc.yml").open("a") as contents:
        contents.write("- file: book/lecturers\n")
    nbformat.write(
        nbformat.v4.new_notebook(cells=[prose("# One cell")]),
        book / "notebooks/one.ipynb",
    )
    executed(book)
    assert "One cell" in page(book, "one")

    def read(name):
        return BeautifulSoup(
            (book / "_build/html/book" / name).read_bytes(), "html.parser"
        )

    lecturers = read("lecturers.html")
    assert (
        len(lecturers.select(".pack a")) == 16
    )  # the three bare notebooks have theirs
    plan = lecturers.find(id="plan-six")
    assert plan.tbody.td.text == "0–10" and plan.tbody.a["href"].endswith(
        "#how-long-a-step"
    )
    slides, handout, problems, key = (read(a["href"]) for a in plan.select(".pack a"))
    kinds = "title plan words question figure words words"
    assert [one["class"][0] for one in slides("section")] == [
        f"{kind}-slide" for kind in kinds.split()
    ]
    assert slides.h1.text == "6. Rates & <steps" and "argue" not in slides.main.text
    assert slides.select_one(".definition div.math") and handout.select_one(
        "figure svg"
    )
    assert all(
        words in handout.main.text
        for words in ("The rate is", "Theorem 6.1", "Try rate 1")
    )
    assert "Find the best" in problems.main.text and "Halve" not in problems.main.text
    assert "Halve it." in key.main.text


def test_each_button_names_a_file_that_exists(book, monkeypatch):
    def buttons():
        for file in (book / "_build/html").rglob("*.html"):
            html = BeautifulSoup(file.read_bytes(), "html.parser")
            for link in html.select(".article-header-buttons a"):
                yield file, link["href"]

    for name in "BOOK_REPOSITORY", "BOOK_BRANCH", "GITHUB_REPOSITORY":
        monkeypatch.delenv(name, raising=False)
    write_notebook(book / "notebooks/c d.ipynb")
    executed(book)
    assert {urlsplit(link).netloc for _, link in buttons()} == {""}
    monkeypatch.setenv("BOOK_REPOSITORY", "https://github.com/owner/book")
    assert executed(book) == ""
    named = {"mybinder.org": set(), "github.com": set(), "": set()}
    for file, link in buttons():
        prefix = r".*/owner/book/(blob/main/|main\?urlpath=lab/tree/)"
        name, remote = re.subn(prefix, "", unquote(unquote(link)))
        path = (book / name if remote else file.parent / name).resolve()
        assert path.is_file()
        named[urlsplit(link).netloc].add(path.name)
    assert named["mybinder.org"] == {"a.ipynb", "b.ipynb", "c d.ipynb"}
    assert named["github.com"] == {*named["mybinder.org"], "index.md"}
    assert named[""] == {"the-answer-and-the-route.zip"}
