"""Share a run of words out among slides, with each proof whole if it can be."""

import math
import re
from dataclasses import dataclass, field, replace
from functools import cache

from bookbuild.pages import plain

ROOM = 16  # lines of text under a slide's title
WIDE, NARROW = 80, 50  # characters in a line, without a picture beside it and with one
GAP = 0.35  # lines, between two pieces
BOX = 1  # lines, that a statement's frame adds
SMALLER = 0.75  # the share of its height that a statement takes when it is repeated
FORMULA = re.compile(r'(<div class="math.*?</div>)', re.DOTALL)


@dataclass(eq=False)
class Piece:
    """Words that stay together, and appear at one click."""

    kind: str
    lines: list[str]  # the HTML of its sentences
    about: str = ""  # the anchor of the statement that it is, or that it proves
    statement: "Piece | None" = None  # which a step of a proof keeps in sight
    state: str = ""  # JSON: how an answer sets its figure

    def height(self, width: int = WIDE) -> float:
        """Guess it, in lines. If the guess is short, slides.js shrinks the type."""
        parts = FORMULA.split(" ".join(self.lines))
        prose = sum(math.ceil(len(plain(one).strip()) / width) for one in parts[::2])
        lines = prose + sum(map(_formula_height, parts[1::2]))
        if self.kind == "reminder":
            return GAP + SMALLER * (BOX + lines)
        return GAP + lines + (BOX if self.kind == "statement" else 0)


@dataclass(order=True)
class _Way:
    """A way to lay pieces out. Its faults are in order, the worst first."""

    proofs_cut: int
    pages: int
    unevenness: float
    slides: list[list[Piece]] = field(compare=False)


def fill(pieces: list[Piece], width: int = WIDE) -> list[list[Piece]]:
    """Return the slides. Each has one statement at most, and a proof's is repeated."""

    @cache
    def best(start: int) -> _Way:
        """Return the best way to lay out the pieces from here on."""
        if start == len(pieces):
            return _Way(0, 0, 0, [])
        ways: list[_Way] = []
        for end in range(start + 1, len(pieces) + 1):
            slide = _with_statement(pieces[start:end])
            height = sum(piece.height(width) for piece in slide)
            crowded = sum(one.kind in ("statement", "reminder") for one in slide) > 1
            if ways and (height > ROOM or crowded):
                break
            rest = best(end)
            across = [one.kind for one in pieces[end - 1 : end + 1]]
            cuts = rest.proofs_cut + (across == ["proof", "proof"])
            unevenness = rest.unevenness + height**2
            ways.append(_Way(cuts, rest.pages + 1, unevenness, [slide, *rest.slides]))
        return min(ways)

    return best(0).slides


def _with_statement(pieces: list[Piece]) -> list[Piece]:
    proved = dict.fromkeys(one.statement for one in pieces if one.statement)
    missing = (one for one in proved if one not in pieces)
    return [*(replace(one, kind="reminder") for one in missing), *pieces]


def _formula_height(html: str) -> float:
    rows = max(1, html.count("<mtr>"))
    is_tall = (
        html.count("<mfrac>") > html.count('displaystyle="false"') or "<munder>" in html
    )
    return 0.5 + rows * (1.8 if is_tall else 1.1)
