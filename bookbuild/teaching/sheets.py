"""What goes on paper: the handout, the problem sheet and its key."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from itertools import groupby
from typing import Any

from bs4 import Tag

from bookbuild.pages import heading_html, plain
from bookbuild.parts import Exercise, Figure, Mark, Practice, Statement, Summary, Task
from bookbuild.teaching import figures
from bookbuild.teaching.excerpts import Excerpt
from helpers.widgets.numerals import typeset

FIRST_FIGURES = 4  # go on the handout of a chapter that chooses none


@dataclass
class Problem:
    title: str
    asks: list[str]
    cited: list[str]  # the statements that it needs
    blanks: list[tuple[str, str]]  # a question, and its answer
    folds: list[tuple[str, str]]  # hints and solutions, each under its name
    code: list[str]  # the solution's


def handout(excerpts: list[Excerpt]) -> Iterator[tuple[str, Excerpt, str]]:
    """Yield the heading, the excerpt and the HTML of each thing on the handout."""
    drawn = [one.part for one in excerpts if isinstance(one.part, Figure)]
    chosen = [one for one in drawn if one.handout is not None] or drawn[:FIRST_FIGURES]
    for _, same_block in groupby(excerpts, lambda one: id(one.block)):
        one, *others = same_block
        is_marked = isinstance(one.part, Mark) and one.kind in ("definition", "proof")
        if isinstance(one.part, Figure) and one.part in chosen:
            settings = one.part.handout or one.part.outcome
            html = figures.still(one.part, settings, one.title)
        elif one.kind in ("statement", "table"):
            html = str(one.block)
        elif isinstance(one.part, Summary) or is_marked:
            html = " ".join(line for part in (one, *others) for line in part.lines)
        else:
            continue
        heading = one.part.heading
        yield "" if heading.name == "h1" else heading_html(heading), one, html


def problems(exercises: list[Exercise], book: list[Statement]) -> list[Problem]:
    """Each of the book's statements goes under the first problem that needs it."""
    unstated = {one.anchor: one for one in book}
    return [_problem(exercise, unstated) for exercise in exercises]


def _problem(exercise: Exercise, unstated: dict[str, Statement]) -> Problem:
    asked = [one for one in exercise.asks if isinstance(one, Tag)]
    return Problem(
        title=heading_html(exercise.node),
        asks=[_asked(one) for one in exercise.asks if not isinstance(one, Practice)],
        cited=[str(one.node) for one in _take_cited(asked, unstated)],
        blanks=[_blank(one) for one in exercise.asks if isinstance(one, Practice)],
        folds=[_unfolded(block) for block in exercise.answers],
        code=[code for cell in exercise.solutions if (code := _solution(cell.source))],
    )


def _take_cited(blocks: list[Tag], unstated: dict[str, Statement]) -> list[Statement]:
    """Take the statements that these mention, and any that those mention in turn."""
    found: list[Statement] = []
    for block in blocks:
        for link in block.select("a[data-card]"):
            if one := unstated.pop(str(link["href"]).partition("#")[2], None):
                found += [one, *_take_cited([one.node], unstated)]
    return found


def _asked(one: Tag | Task) -> str:
    return (
        f"<pre>{escape(one.stub.rstrip())}</pre>" if isinstance(one, Task) else str(one)
    )


def _blank(question: Practice) -> tuple[str, str]:
    asks: Any = question.node.find(class_="asks")
    return asks.decode_contents(), typeset(f"{question.answer:.4g}")


def _unfolded(block: Tag) -> tuple[str, str]:
    if block.name != "details":
        return "", str(block)
    inside = (one for one in block.children if one is not block.summary)
    html = "".join(
        str(one) if isinstance(one, Tag) else escape(str(one)) for one in inside
    )
    return plain(block.summary or ""), html


def _solution(source: str) -> str:
    """Keep the functions that answer the exercise, and leave the book's own checks."""
    body = ast.parse(source).body
    if ".confirm(" in source:
        functions = [one for one in body if isinstance(one, ast.FunctionDef)]
        written = (ast.get_source_segment(source, one) or "" for one in functions)
        return "\n\n".join(written).replace("def solved_", "def ") or source.strip()
    nodes = (node for one in body for node in ast.walk(one))
    return "" if any(isinstance(one, ast.Assert) for one in nodes) else source.strip()
