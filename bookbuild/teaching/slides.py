"""Lay a chapter's excerpts out as slides, in the order of its plan."""

import copy
import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any

from bookbuild.pages import plain, with_own_ids
from bookbuild.parts import Figure, Step
from bookbuild.teaching import figures, filling
from bookbuild.teaching.excerpts import Excerpt
from bookbuild.teaching.filling import Piece
from bookbuild.teaching.sentences import asks
from helpers.widgets._figure.titles import slug

ROWS = 9  # of a table
SHOWN = "figure", "output"
WORDS = "definition", "point", "proof", "statement", "summary"


@dataclass
class Slide:
    kind: str  # words, figure, question, practice or table
    title: str
    step: Step | None
    for_home: bool
    pieces: list[Piece]
    answers: list[Piece] = field(default_factory=list)  # each takes a click
    picture: str = ""
    layout: str = ""  # where the words go: beside the picture, or under it
    caption: str = ""
    anchor: str = ""
    link: tuple[str, str] | None = None  # to a statement or proof that is far away


def lay_out(excerpts: list[Excerpt]) -> list[Slide]:
    """Return the lecture's slides, and after them those that it leaves for home."""
    statements = {
        one.about: Piece(one.kind, one.lines, one.about)
        for one in excerpts
        if one.kind == "statement"
    }
    slides: list[Slide] = []
    for run in _runs(sorted(excerpts, key=lambda one: one.for_home)):
        first = run[0]
        where = first.title, first.part.step, first.for_home
        if first.kind in WORDS:
            pieces = [piece for one in run for piece in _pieces(one, statements)]
            slides += (Slide("words", *where, own) for own in filling.fill(pieces))
        elif first.kind == "picture":
            if len(run) == 1:
                raise first.part.cell.mistake("No marked words follow its picture.")
            pieces = [piece for one in run[1:] for piece in _pieces(one, statements)]
            for own in filling.fill(pieces, filling.NARROW):
                slide = Slide("words", *where, own, layout="beside")
                slide.picture = with_own_ids(first.lines[0], f"slide{len(slides)}-")
                slides.append(slide)
        elif first.kind == "table":
            tables = _tables(first.block)
            slides += (Slide("table", *where, [Piece("table", [t])]) for t in tables)
        elif first.kind == "practice":
            slides.append(Slide("practice", *where, [_practice(first.block)]))
        else:
            slides.append(_scene(run))
    _name(slides)
    _link_distant_proofs(slides)
    return slides


def _runs(excerpts: list[Excerpt]) -> list[list[Excerpt]]:
    """Group the words under one heading, and each question, figure and answer."""
    runs: list[list[Excerpt]] = []
    for one in excerpts:
        if runs and _goes_on(runs[-1], one):
            runs[-1].append(one)
        else:
            runs.append([one])
    return runs


def _goes_on(run: list[Excerpt], one: Excerpt) -> bool:
    last = run[-1]
    if (last.part.step, last.for_home) != (one.part.step, one.for_home):
        return False
    if one.kind == "statement" and run[0].kind == "picture":
        return False  # a theorem needs the whole width
    if one.kind in WORDS:
        return last.kind in ("picture", *WORDS) and last.title == one.title
    if one.kind == "answer":
        return last.kind in ("question", *SHOWN, "answer")
    return last.kind == "question" and one.kind in ("question", *SHOWN)


def _pieces(excerpt: Excerpt, statements: dict[str, Piece]) -> list[Piece]:
    """Keep an excerpt's sentences together, unless no slide could hold them."""
    if excerpt.kind == "statement":
        return [statements[excerpt.about]]
    kind, about, proved = excerpt.kind, excerpt.about, statements.get(excerpt.about)
    whole = Piece(kind, excerpt.lines, about, proved)
    if whole.height() <= filling.ROOM:
        return [whole]
    return [Piece(kind, [line], about, proved) for line in excerpt.lines]


def _scene(run: list[Excerpt]) -> Slide:
    """The question is the title. A click brings the answer, and sets the figure."""
    lines = [line for one in run if one.kind == "question" for line in one.lines]
    set_up = [line for line in lines if not asks(line)]
    shown = next((one for one in run if one.kind in SHOWN), run[0])
    slide = Slide(
        kind="figure" if shown.kind in SHOWN else "question",
        title=" ".join(filter(asks, lines)) or shown.title,
        step=shown.part.step,
        for_home=shown.for_home,
        pieces=[Piece("point", set_up)] if set_up else [],
    )
    told = [one.lines for one in run if one.kind == "answer"]
    states: list[str] = []
    if isinstance(shown.part, Figure):
        slide.picture, slide.anchor = figures.on_a_slide(shown.part), shown.about
        slide.layout = "beside" if shown.part.drawn.panels == 1 else "under"
        states = figures.answer_states(shown.part)
    elif shown.kind == "output":
        slide.picture = f'<div class="stage output">{shown.lines[0]}</div>'
        slide.layout = "under"
    if slide.title != shown.title:
        slide.caption = shown.title
    for words, state in zip_longest(told, states):
        slide.answers.append(Piece("answer", words or [], state=state or ""))
    return slide


def _practice(box: Any) -> Piece:
    """With no name it is not stored, so the lecturer's own answer cannot show."""
    nameless = copy.copy(box)
    del nameless["data-name"]
    return Piece("box", [str(nameless)])


def _tables(table: Any) -> Iterator[str]:
    rows = table.select("tbody > tr")
    count = math.ceil(len(rows) / ROWS)
    for k in range(count):
        own = rows[k * len(rows) // count : (k + 1) * len(rows) // count]
        body = "".join(map(str, own))
        yield f"<table>{table.thead or ''}<tbody>{body}</tbody></table>"


def _name(slides: list[Slide]) -> None:
    """Name a slide by what is on it, so that its address outlives other edits."""
    taken: Counter[str] = Counter()
    for slide in slides:
        about = next((one.about for one in slide.pieces if one.about), "")
        if taken[about]:
            about += "-proof"
        name = slide.anchor or about or slug(" ".join(plain(slide.title).split()[:8]))
        if slide.kind == "practice":
            name = f"practice-{name}"
        # reveal.js takes an address that begins with a digit for a slide's number.
        name = name if name[:1].isalpha() else f"slide-{name}"
        taken[name] += 1
        slide.anchor = name if taken[name] == 1 else f"{name}--{taken[name]}"


def _link_distant_proofs(slides: list[Slide]) -> None:
    stated: dict[str, Slide] = {}
    for slide in slides:
        for piece in slide.pieces:
            first = stated.setdefault(piece.about, slide)
            if piece.about and first.for_home != slide.for_home:
                first.link = first.link or (slide.anchor, "The proof")
                slide.link = first.anchor, "Back to the lecture"
