"""Turn a finished chapter's parts into what a lecture shows."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape
from itertools import groupby, takewhile
from typing import Any

from bookbuild import crossrefs
from bookbuild.pages import heading_html
from bookbuild.parts import (
    Chapter,
    Exercise,
    Figure,
    Mark,
    Output,
    Part,
    Practice,
    Proof,
    Statement,
    Summary,
)
from bookbuild.reading import settings_in
from bookbuild.teaching import figures, sentences
from helpers.widgets._figure.titles import slug


@dataclass
class Excerpt:
    """Something that stays together on a slide."""

    kind: str  # a mark's kind, or statement, figure, output, practice, summary or table
    title: str  # HTML
    part: Part
    block: Any  # where it stands in the chapter
    lines: list[str] = field(default_factory=list)  # the HTML of its sentences
    about: str = ""  # the anchor of a figure or statement, or of one that it proves

    @property
    def for_home(self) -> bool:
        spare = self.part.step and self.part.step.spare
        return bool(spare or self.block.find_parent("details"))


def pick(chapter: Chapter) -> list[Excerpt]:
    """Return the marks, theorems, figures and summary that precede the exercises."""
    found: list[Excerpt] = []
    for part in takewhile(lambda one: not isinstance(one, Exercise), chapter.parts):
        heading = heading_html(part.heading)
        match part:
            case Statement():
                lines = sentences.split(part.node.select(":scope > div > *"))
                found.append(
                    Excerpt("statement", heading, part, part.node, lines, part.anchor)
                )
            case Proof():
                found += _proof(part, heading)
            case Practice() if "slide" in part.cell.tags:
                found.append(Excerpt("practice", heading, part, part.node))
            case Figure() if part.label:
                title = escape(f"{part.label}. {crossrefs.caption(part)}")
                found.append(
                    Excerpt("figure", title, part, part.node, about=part.anchor)
                )
            case Figure():
                found.append(Excerpt("figure", heading, part, part.node))
            case Output():
                found.append(
                    Excerpt("output", heading, part, part.node, [str(part.node)])
                )
            case Summary():
                found += _summary(part, heading)
            case Mark(kind="picture"):
                lines = [_picture(part, chapter)]
                found.append(Excerpt("picture", heading, part, part.node, lines))
            case Mark():
                lines = sentences.split(filter(None, [part.node, part.formula]))
                proved = part.kind == "proof" and _last_statement(part, chapter)
                about = proved.anchor if proved else ""
                _add_mark(
                    found, Excerpt(part.kind, heading, part, part.node, lines, about)
                )
    return found


def _picture(mark: Mark, chapter: Chapter) -> str:
    """The mark gives the start of a figure's name, and then any of its controls."""
    name, _, settings = mark.node.text.partition(";")
    named = [
        one for one in chapter.all(Figure) if slug(one.name).startswith(slug(name))
    ]
    if len(named) != 1:
        raise mark.cell.mistake(
            f"A picture needs one figure whose name begins “{name}”, not {len(named)}."
        )
    return figures.still(named[0], settings_in(settings))


def _last_statement(mark: Mark, chapter: Chapter) -> Statement | None:
    """A marked step of a proof belongs to the last open statement of its section."""
    near = [
        one
        for one in chapter.parts[: chapter.parts.index(mark)]
        if isinstance(one, Statement)
        and one.node.find_previous("h2") is mark.node.find_previous("h2")
        and not one.node.find_parent("details")
    ]
    return near[-1] if near else None


def _proof(proof: Proof, heading: str) -> Iterator[Excerpt]:
    about = proof.of.anchor if proof.of else ""
    for _, run in groupby(proof.blocks, lambda block: id(block.parent)):
        blocks = list(run)
        lines = sentences.split(blocks)
        if lines[:1] == [str(proof.node.contents[0])]:  # the word Proof is no step
            lines[:2] = [" ".join(lines[:2])]
        for line in lines:
            yield Excerpt("proof", heading, proof, blocks[0], [line], about)


def _summary(summary: Summary, heading: str) -> Iterator[Excerpt]:
    block = summary.node
    if block.table:
        yield Excerpt("table", heading, summary, block.table)
    elif block.name in ("ul", "ol"):
        for item in block("li", recursive=False):
            line = " ".join(sentences.split(item(True, recursive=False)))
            yield Excerpt("summary", heading, summary, item, [line])
    else:
        yield Excerpt("point", heading, summary, block, sentences.split([block]))


def _add_mark(found: list[Excerpt], excerpt: Excerpt) -> None:
    """The next mark may end the sentence that the last one began."""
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
