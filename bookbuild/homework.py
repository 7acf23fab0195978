"""`make homework`: numbered sheets of a chapter's practice questions, and their key."""

import argparse
import ast
import csv
import itertools
import random
import sys
from pathlib import Path
from typing import Any

import nbformat

from bookbuild.cells import AuthorError, Cell, cells_of
from bookbuild.teaching.pack import templates
from helpers.widgets import questions
from helpers.widgets._practice import markup
from helpers.widgets.questions import Maker, Question

MOST_COPIES = 1000
USAGE = 'make homework CHAPTER=03 COPIES=80 SEED="words that only you know"'
COLUMNS = "sheet", "question", "answer", "precision", "asked", "working"


class HomeworkError(Exception):
    pass


def find_chapter(root: Path, wanted: str) -> Path:
    """Find a notebook by its name or its number: 03_perceptron, 03 or 3."""
    notebooks = sorted(root.glob("notebooks/*.ipynb"))
    found = [
        path
        for path in notebooks
        if wanted in (path.name, path.stem)
        or wanted.zfill(2) == path.stem.partition("_")[0]
    ]
    if len(found) == 1:
        return found[0]
    names = ", ".join(path.stem for path in notebooks)
    raise HomeworkError(f"CHAPTER is “{wanted}”, and must be one of: {names}.")


def makers_in(cells: list[Cell]) -> list[Maker]:
    """Run the first cell of code and those that call `practice`, and nothing else."""
    code = [cell for cell in cells if cell.is_code]
    names: dict[str, Any] = {}
    makers: list[Maker] = []

    def collect(make: Maker) -> None:
        # One with a single variant belongs to an exercise, whose solution is public.
        if len(questions.published(make)) > 1:
            makers.append(make)

    for cell in code:
        if cell is not code[0] and "practice(" not in cell.source:
            continue
        try:
            for statement in ast.parse(cell.source).body:
                exec(ast.unparse(statement), names)
                names["practice"] = collect
        except Exception as error:
            raise cell.mistake(
                f"It failed with {error!r}. For homework, a question has only the "
                "names of the first cell of code, and of the cells with questions."
            ) from None
    return makers


def deal(make: Maker, seed: str, copies: int) -> list[Question]:
    """Give each copy a variant. None repeats until all have been used."""
    public = {one.asks for one in questions.published(make)}
    private = (one for one in questions.draws(make, seed) if one.asks not in public)
    pool = list(itertools.islice(private, copies)) or list(questions.draws(make, seed))
    dealt, rng = list(pool), random.Random(f"{make.__name__} {seed}")
    while len(dealt) < copies:
        dealt += rng.sample(pool, len(pool))
    return dealt[:copies]


def write(folder: Path, title: str, columns: list[list[Question]]) -> None:
    """Write each sheet, all of them as one file to print, and the key."""
    precisions = [questions.precision(column) for column in columns]
    sheets = {
        number: list(zip(row, precisions))
        for number, row in enumerate(zip(*columns), 1)
    }
    width = len(str(len(sheets)))
    files = {f"sheet-{k:0{width}}.html": {k: sheet} for k, sheet in sheets.items()}
    template = templates().get_template("homework.html")
    for file, own in (files | {"all-sheets.html": sheets}).items():
        html = template.render(
            name=title,
            part="homework",
            head="",
            faces=[],
            sheets=own,
            words=markup.words,
        )
        (folder / file).write_text(html, "utf-8")
    # Excel reads a file as UTF-8 only if it begins with the mark that says so.
    with open(folder / "key.csv", "w", encoding="utf-8-sig", newline="") as key:
        writer = csv.writer(key)
        writer.writerow(COLUMNS)
        for number, sheet in sheets.items():
            for k, (one, precision) in enumerate(sheet, 1):
                texts = (markup.plain(text) for text in (one.asks, one.working))
                answer = f"{one.answer + 0:.6g}"
                writer.writerow([number, k, answer, precision, *texts])


def new_folder(build: Path) -> Path:
    """Make `homework`, or if that is taken `homework-2`, and so on."""
    folder, numbers = build / "homework", itertools.count(2)
    while folder.exists():
        folder = build / f"homework-{next(numbers)}"
    folder.mkdir(parents=True)
    return folder


def set_homework(root: Path, chapter: str, copies: str, seed: str) -> str:
    """Write a new folder of homework, and return what to tell the lecturer."""
    path = find_chapter(root, chapter.strip())
    if not (copies.isdecimal() and 1 <= int(copies) <= MOST_COPIES):
        raise HomeworkError(
            f"COPIES is “{copies}”, and must be a number from 1 to {MOST_COPIES:,}."
        )
    if not seed.strip():
        raise HomeworkError(
            "SEED is missing. It decides the numbers, so choose words that your class "
            "cannot guess, and keep them."
        )
    cells = cells_of(path, nbformat.read(path, 4))
    columns = [deal(make, seed, int(copies)) for make in makers_in(cells)]
    if not columns:
        raise HomeworkError(f"{path.name} has no practice question with fresh numbers.")
    prose = "\n".join(cell.source for cell in cells if not cell.is_code).splitlines()
    title = next((line[2:] for line in prose if line.startswith("# ")), path.stem)
    write(folder := new_folder(root / "_build"), title, columns)
    words = (
        f"Wrote {copies} sheets of {len(columns)} questions to "
        f"{folder.relative_to(root)}. Print all-sheets.html, or send each student one "
        "sheet. Keep key.csv to yourself."
    )
    different = len({tuple(one.asks for one in row) for row in zip(*columns)})
    if different < int(copies):
        words += f" The questions have few variants, so only {different} sheets differ."
    return words


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for name in "chapter", "copies", "seed":
        parser.add_argument(f"--{name}", default="")
    try:
        print(set_homework(Path.cwd(), **vars(parser.parse_args())))
    except (HomeworkError, AuthorError) as error:
        sys.exit(f"{error}\nFor example: {USAGE}")
