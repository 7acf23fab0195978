"""What goes on paper: the handout, the problem sheet and its key."""

import ast
import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape
from itertools import groupby

from bookbuild.pages import Page, heading_html, plain
from bookbuild.teaching import figures
from bookbuild.teaching.excerpts import EXERCISES, SUMMARY, Excerpt

FIRST_FIGURES = 4  # go on the handout of a chapter that chooses none


@dataclass
class Problem:
    title: str
    asks: list[str] = field(default_factory=list)
    blanks: list[tuple[str, str]] = field(default_factory=list)  # words, and the number
    folds: list[tuple[str, str]] = field(default_factory=list)  # hints and solutions
    code: list[str] = field(default_factory=list)  # the solution's


def handout(excerpts: list[Excerpt]) -> Iterator[tuple[str, Excerpt, str]]:
    """Yield the heading, the excerpt and the HTML of each thing on the handout."""
    drawn = [one for one in excerpts if one.kind == "figure"]
    chosen = [one for one in drawn if figures.chosen(one.block)]
    main = {id(one) for one in chosen or drawn[:FIRST_FIGURES]}
    for _, same_block in groupby(excerpts, lambda one: id(one.block)):
        one, *others = same_block
        if id(one) in main:
            html = figures.still(one.block, one.title)
        elif one.kind in ("statement", "table"):
            html = str(one.block)
        elif one.kind == "definition" or one.block.find_parent(id=SUMMARY):
            html = " ".join(line for part in (one, *others) for line in part.lines)
        else:
            continue
        sections = one.block.find_parents("section")  # the last is the whole chapter
        yield heading_html(sections[-2].h2) if sections[1:] else "", one, html


def problems(page: Page) -> Iterator[Problem]:
    """Yield the exercises. Whatever is folded, or comes after a fold, is an answer."""
    for section in page.article.select(f"#{EXERCISES} > section"):
        heading, *blocks = section(True, recursive=False)
        problem = Problem(heading_html(heading))
        for block in blocks:
            classes = block.get("class", [])
            if block.name == "details":
                inside = [one for one in block.children if one is not block.summary]
                html = "".join(
                    one.decode() if one.name else escape(one) for one in inside
                )
                problem.folds.append((plain(block.summary or ""), html))
            elif "tag_hide-cell" in classes:
                problem.code.append(_solution(plain(block.pre)))
            elif "coding" in classes:
                stub = json.loads(block["data-python"])["stub"]
                problem.asks.append(f"<pre>{escape(stub.rstrip())}</pre>")
            elif block.name == "form":
                words = block.label.decode_contents().rpartition("<input")[0]
                problem.blanks.append((words, block["data-answer"]))
            elif "cell" not in classes and not problem.folds:
                problem.asks.append(str(block))
            elif "cell" not in classes:
                problem.folds.append(("", str(block)))
        yield problem


def _solution(source: str) -> str:
    """Keep the functions that answer the exercise, and leave the book's own checks."""
    if ".confirm(" not in source:
        return source.strip()
    functions = [n for n in ast.parse(source).body if isinstance(n, ast.FunctionDef)]
    written = (ast.get_source_segment(source, one) or "" for one in functions)
    return "\n\n".join(written) or source.strip()
