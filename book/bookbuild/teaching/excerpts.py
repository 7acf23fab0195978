"""Go through a finished chapter, and pick out what a lecture shows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape
from itertools import groupby, takewhile
from typing import Any

from bs4 import Tag
from sphinx.errors import ExtensionError

from bookbuild.pages import Page, heading_html, plain
from bookbuild.teaching import sentences
from bookbuild.teaching.plans import Step

MARKS = "question", "answer", "definition", "point", "proof"
MARKED = {"data-slide": True}
SUMMARY, EXERCISES = "what-to-remember", "exercises"
PROOF, END_OF_PROOF = re.compile(r"Proof\b.*"), re.compile("[∎□◻◼■]")


@dataclass
class Excerpt:
    """Something that stays together on a slide."""

    kind: str  # one of MARKS, or statement, figure, output, summary or table
    title: str  # HTML
    block: Any  # where it stands in the chapter
    step: Step | None
    lines: list[str] = field(default_factory=list)  # the HTML of its sentences
    about: str = ""  # the anchor of a statement, or of the one that a proof proves

    @property
    def for_home(self) -> bool:
        return bool(
            (self.step and self.step.spare) or self.block.find_parent("details")
        )


def pick(page: Page, steps: list[Step]) -> list[Excerpt]:
    """Return the marks, theorems, figures and summary that precede the exercises."""
    begins = {step.anchor: step for step in steps}
    blocks = list(
        takewhile(lambda one: one.get("id") != EXERCISES, _blocks(page.article))
    )
    found: list[Excerpt] = []
    step, heading, stated, resume = None, "", None, 0
    for number, block in enumerate(blocks):
        step = begins.get(block.get("id"), step)
        if number < resume or block.name in ("section", "details"):
            continue
        if re.fullmatch(r"h\d", block.name):
            heading = heading_html(block)
        elif block.name == "blockquote" and block.get("id"):
            stated = _statement(block, step)
            found.append(stated)
        elif stated and _begins_proof(block):
            body = _proof_body(blocks[number:])
            resume = number + len(body)
            found += _proof(body, stated, step)
        elif "cell" in block.get("class", []):
            found += _shown_by(block, heading, step)
        elif block.find_parent(id=SUMMARY) and not block.find_parent("details"):
            found += _summary(block, heading, step)
        else:
            for mark in [block] if block.get("data-slide") else block(attrs=MARKED):
                _add_mark(found, Excerpt(_kind(page, mark), heading, mark, step))
    return found


def _blocks(parent: Any) -> Iterator[Any]:
    """Yield sections and second readings with all that they hold."""
    for child in parent.children:
        if isinstance(child, Tag):
            yield child
            if child.name == "section" or child.css.match(".second-reading"):
                yield from _blocks(child)


def _statement(quote: Any, step: Step | None) -> Excerpt:
    lines = sentences.split(quote.div(True, recursive=False), skip=1)
    title = quote.strong.decode_contents().removesuffix(".")
    return Excerpt("statement", title, quote, step, lines, quote["id"])


def _begins_proof(block: Any) -> bool:
    first = next(block.children, None)
    return (
        isinstance(first, Tag)
        and first.name in ("em", "strong")
        and bool(PROOF.fullmatch(first.text))
    )


def _proof_body(blocks: list[Any]) -> list[Any]:
    """A proof runs to its ∎, through any fold. With none, it stops at the next cell."""
    body = list(takewhile(lambda b: b.name not in ("section", "blockquote"), blocks))
    for count, block in enumerate(body, 1):
        if _is_prose(block) and END_OF_PROOF.search(plain(block)):
            return body[:count]
    return list(takewhile(_is_prose, body))


def _is_prose(block: Any) -> bool:
    return block.name in ("p", "ul", "ol") or sentences.is_formula(block)


def _proof(body: list[Any], stated: Excerpt, step: Step | None) -> Iterator[Excerpt]:
    own = body[0].contents[0].decode_contents().rstrip(".:")
    title, about = (
        (f"Proof of {stated.title}", stated.about) if own == "Proof" else (own, "")
    )
    prose = filter(_is_prose, body)
    for number, (_, run) in enumerate(groupby(prose, lambda one: id(one.parent))):
        part = list(run)
        for line in sentences.split(part, skip=0 if number else 1):
            yield Excerpt("proof", title, part[0], step, [line], about)


def _shown_by(cell: Any, heading: str, step: Step | None) -> Iterator[Excerpt]:
    for figure in cell.select(".explorable"):
        caption = figure.find_previous_sibling("figcaption")
        yield Excerpt(
            "figure", escape(caption.text) if caption else heading, figure, step
        )
    wanted = "> :not(:has(.explorable))" if "tag_slide" in cell["class"] else "img"
    for output in cell.select(f".cell_output {wanted}"):
        yield Excerpt("output", heading, cell, step, [str(output)])


def _summary(block: Any, heading: str, step: Step | None) -> Iterator[Excerpt]:
    if block.table:
        yield Excerpt("table", heading, block.table, step)
    elif block.name in ("ul", "ol"):
        for item in block("li", recursive=False):
            line = " ".join(sentences.split(item(True, recursive=False)))
            yield Excerpt("summary", heading, item, step, [line])
    else:
        for line in sentences.split([block]):
            yield Excerpt("point", heading, block, step, [line])


def _kind(page: Page, mark: Any) -> str:
    if not plain(mark).strip():
        raise ExtensionError(f"{page.name} has a data-slide mark with no words in it.")
    if (kind := mark["data-slide"]) not in MARKS:
        raise ExtensionError(
            f'{page.name} has data-slide="{kind}", which must be one of: '
            f"{', '.join(MARKS)}."
        )
    return kind


def _add_mark(found: list[Excerpt], excerpt: Excerpt) -> None:
    """A mark brings the formula it runs into, and the next may end its sentence."""
    mark = excerpt.block
    following = mark.parent.find_next_sibling()
    runs_on = mark.next_sibling is None and sentences.is_formula(following)
    excerpt.lines = sentences.split([mark, following] if runs_on else [mark])
    last = found[-1] if found else None
    if (
        last
        and (last.kind, last.title) == (excerpt.kind, excerpt.title)
        and sentences.continues(last.lines[-1], excerpt.lines[0])
    ):
        last.lines[-1] += f" {excerpt.lines[0]}"
        last.lines += excerpt.lines[1:]
    else:
        found.append(excerpt)
