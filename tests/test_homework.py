"""`make homework`, as a lecturer runs it."""

import csv
import shutil
import subprocess

import pytest
from bs4 import BeautifulSoup

from bookbuild import homework
from bookbuild.cells import AuthorError
from tests import practice_oracles as oracles
from tests.project import CHAPTERS, ROOT, write_notebook
from tests.test_practice import numbers_in

SEED = 'it\'s "mine"; 비밀'


@pytest.fixture
def book(tmp_path):
    (tmp_path / "notebooks").mkdir()
    shutil.copy(CHAPTERS[2], tmp_path / "notebooks")
    return tmp_path


def key_in(folder):
    with open(folder / "key.csv", encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_make_gives_80_sheets_a_true_key_and_spares_them_from_clean(book):
    for name in "Makefile", ".venv", "bookbuild":
        (book / name).symlink_to(ROOT / name)
    make = ["make", "--old-file=.venv/requirements.installed"]
    asked = ["homework", "CHAPTER=03", "COPIES=80", f"SEED={SEED}"]
    done = subprocess.run(make + asked, cwd=book, capture_output=True, text=True)
    assert "80 sheets of 6 questions to _build/homework." in done.stdout, done.stderr
    (book / "_build/html").mkdir()
    subprocess.run([*make, "clean"], cwd=book, check=True)
    [folder] = (book / "_build").iterdir()
    assert "mine" not in done.stdout + "".join(f.read_text() for f in folder.iterdir())

    key, seen = key_in(folder), set()
    for number in range(1, 81):
        sheet = BeautifulSoup(
            (folder / f"sheet-{number:02}.html").read_text(), "html.parser"
        )
        rows = [row for row in key if row["sheet"] == str(number)]
        asked = tuple(item.p.text for item in sheet("li"))
        assert asked == tuple(row["asked"] for row in rows) and asked not in seen
        assert sheet.h1.text.endswith(f"sheet {number}")
        assert not any(row["working"] in sheet.text for row in rows)
        right = oracles.most_corrections(*numbers_in(asked[2]))
        assert float(rows[2]["answer"]) == pytest.approx(right)
        seen.add(asked)


def test_the_seed_decides_and_earlier_homework_is_left_alone(book):
    for chapter, copies, seed in ("3", "5", "a"), ("03", "9", "a"), ("03", "5", "b"):
        homework.set_homework(book, chapter, copies, seed)
    first, more, other = map(key_in, sorted((book / "_build").iterdir()))
    assert len(first) == 30 and more[:30] == first
    assert sum(a["asked"] == b["asked"] for a, b in zip(first, other)) < 3


@pytest.mark.parametrize(
    "chapter, copies, seed, message",
    [
        ("03", "80", " ", "SEED is missing"),
        ("09", "80", "a", "“09”, and must be one of: 03_perceptron"),
        ("", "80", "a", "CHAPTER is “”"),
        ("03", "eighty", "a", "COPIES is “eighty”"),
        ("03", "0", "a", "from 1 to 1,000"),
        ("03", "1001", "a", "from 1 to 1,000"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(
    book, chapter, copies, seed, message
):
    with pytest.raises(homework.HomeworkError, match=message):
        homework.set_homework(book, chapter, copies, seed)
    assert not (book / "_build").exists()


def test_a_lecturers_own_chapter_is_told_what_it_lacks(book):
    first = "from helpers.widgets import Question, practice"
    asks = (
        "def double(rng):\n    n = rng.integers(top)\n"
        "    return Question(f'Twice <{n}>?', 2 * n, '')\npractice(double)"
    )
    path = book / "notebooks/06_own.ipynb"
    write_notebook(path, first)
    with pytest.raises(homework.HomeworkError, match="no practice question"):
        homework.set_homework(book, "6", "5", "a")
    write_notebook(path, first, "top = 3", asks)
    with pytest.raises(AuthorError, match=r"cell 4 .*'top'.*the first cell"):
        homework.set_homework(book, "6", "5", "a")
    write_notebook(path, f"{first}\ntop = 3", asks)
    assert "only 3 sheets differ" in homework.set_homework(book, "6", "5", "a")
    assert "Twice &lt;" in (book / "_build/homework/sheet-1.html").read_text()
