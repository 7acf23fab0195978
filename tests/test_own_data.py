"""The chapters' closing cells, on files as spreadsheets save them."""

import re

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup

from helpers.widgets import notebook
from tests.project import CHAPTERS, cells

WITH_A_CELL = [
    path
    for path in CHAPTERS
    if any("own-data" in cell.metadata.get("tags", []) for cell in cells(path, "code"))
]
pytestmark = pytest.mark.parametrize("chapter", WITH_A_CELL, ids=lambda path: path.stem)

CLEAN = "a,b,y\n1.5,2,0\n2.5,1,0\n1,0.5,0\n5.5,4,1\n6,7.25,1\n"
SEMICOLONS = CLEAN.replace(",", ";")


@pytest.fixture
def run(chapter, tmp_path, monkeypatch, capsys):
    """Edit the cell as a reader would, run it, and return its text and its figures."""
    code = cells(chapter, "code")
    [own] = [cell for cell in code if "own-data" in cell.metadata.get("tags", [])]

    def run_on(text, columns=("a", "b"), encoding="utf-8", options=""):
        file, shown = tmp_path / "mine.csv", []
        file.write_bytes(text.encode(encoding))
        monkeypatch.setattr(notebook, "display", lambda html: shown.append(html.data))
        choices = f"file, columns, target = {str(file)!r}, {list(columns)!r}, 'y'\n"
        source = own.source.replace("table = pd", choices + "table = pd")
        source = source.replace("index_col=False", f"index_col=False, {options}")
        exec(code[0].source + "\n" + source, {})
        return capsys.readouterr().out, "".join(shown)

    return run_on


def numbers(output):
    return list(map(float, re.findall(r"-?\d+(?:\.\d+)?(?:e-?\d+)?", output[0])))


@pytest.mark.parametrize(
    "text, settings",
    [
        (SEMICOLONS, {}),
        (CLEAN.replace(",", "\t"), {}),
        (CLEAN, {"encoding": "utf-8-sig"}),
        (CLEAN.replace("\n", "\r\n"), {}),
        (CLEAN.replace(",", ", "), {}),
        (CLEAN + ",,\n\n,,\n", {}),
        (CLEAN.replace("\n", ",\n").replace("y,", "y"), {}),
        (SEMICOLONS.replace(".", ","), {"options": "decimal=','"}),
        ("My results\n" + CLEAN, {"options": "skiprows=1"}),
    ],
)
def test_the_same_table_gives_the_same_result(run, text, settings):
    assert numbers(run(text, **settings)) == numbers(run(CLEAN)) != []


@pytest.mark.parametrize(
    "text, message",
    [
        (SEMICOLONS.replace(".", ","), "column 'a', row 0 .* decimal comma"),
        (CLEAN.replace(".", ","), "Length of header .* does not match"),
        ("My results,,\n" + CLEAN, "title above the header"),
        ("My results\n" + CLEAN, "title above the header"),
        ("Results\n" + CLEAN, "title above the header"),
        (CLEAN.replace("2.5,1", "2.5,"), "column 'b', row 1 is missing"),
        (CLEAN.replace("4,1", "4,"), "column 'y', row 3 .*missing"),
        (CLEAN.replace("7.25", "$7.25"), r"column 'b', row 4 holds the text '\$7.25'"),
        ("a,b,y\n", "empty"),
    ],
)
def test_a_doubtful_table_gets_a_message_that_names_the_cause(run, text, message):
    with pytest.raises((ValueError, pd.errors.ParserWarning), match=message):
        run(text)


@pytest.mark.parametrize("names", [("꽃잎 길이", "durée"), ("$ in $", "<b>x<y")])
def test_names_and_labels_stay_text(run, chapter, names):
    text = CLEAN.replace("a,b", ",".join(names))
    if "two labels" in cells(chapter, "markdown")[-2].source:
        text = text.replace(",0\n", ",_<i>é\n").replace(",1\n", ",붓꽃 $1 $2\n")
    printed, figure = run(text, names)
    assert all(name in printed for name in names)
    if figure:
        words = {
            tag.text.strip() for tag in BeautifulSoup(figure, "html.parser")("text")
        }
        assert {*names, "_<i>é", "붓꽃 $1 $2"} <= words


def test_100_000_rows_give_a_small_page(run):
    X = np.random.default_rng(0).normal(size=(100_000, 2))
    table = pd.DataFrame(
        {"a": X[:, 0] + np.sign(X[:, 0]), "b": X[:, 1], "y": X[:, 0] > 0}
    )
    printed, figure = run(table.astype({"y": int}).to_csv(index=False))
    a, b = (float(re.search(rf"^{name} +(\S+)", printed, re.M)[1]) for name in "ab")
    assert a > 3 * abs(b) and len(figure) < 500_000
