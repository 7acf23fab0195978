"""A practice question, the ways of drawing its numbers, and how an answer is marked."""

import hashlib
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, islice

import numpy as np

PUBLISHED = 24  # variants of a question in a page
PATIENCE = 300  # draws in a row with nothing new, after which there is taken to be none
ROUNDING = 1e-9  # of a number's size: what arithmetic in another order may change
THREE_FIGURES = 0.005  # of a number's size: the most that rounding to three can change
NEAR = "Not yet. That is near: check the arithmetic, and how you rounded."

Range = tuple[float, float]


@dataclass(frozen=True)
class Question:
    """A question whose answer is a number.

    Its words are plain text. What stands between backticks is set as a formula, with
    its letters in italics, so write `½w²` and not TeX.

    :param asks: The question. It should make sense by itself, on a homework sheet.
    :param answer: The right number.
    :param working: How the answer is found, in these very numbers.
    :param slips: The usual mistakes. Each is a pair: the number that it gives, and
        what to say about it.
    """

    asks: str
    answer: float
    working: str
    slips: Sequence[tuple[float, str]] = ()

    def __post_init__(self) -> None:
        for number in self._numbers():
            if not math.isfinite(number):
                raise ValueError(f"“{self.asks}” has {number} for an answer or a slip.")

    @property
    def is_clear(self) -> bool:
        """Say whether no typed number could be both the answer and a slip, or two."""
        return not any(
            low <= other_high and other_low <= high
            for one, other in combinations(self._numbers(), 2)
            for low, high in roughly(one)
            for other_low, other_high in roughly(other)
        )

    def _numbers(self) -> list[float]:
        return [self.answer, *(number for number, _ in self.slips)]


Maker = Callable[[np.random.Generator], Question]


def name_of(make: Maker) -> str:
    """Return the name under which a reader's answer is kept."""
    return make.__name__.replace("_", "-")


def draws(make: Maker, seed: str) -> Iterator[Question]:
    """Yield different variants, but none in which a slip gives the right answer."""
    digest = hashlib.sha256(f"{name_of(make)} {seed}".encode()).digest()
    rng, seen, in_vain = np.random.default_rng(list(digest)), set(), 0
    while in_vain < PATIENCE:
        question = make(rng)
        if not isinstance(question, Question):
            raise TypeError(f"{make.__name__} should return a Question.")
        if question.asks in seen or not question.is_clear:
            in_vain += 1
        else:
            seen.add(question.asks)
            in_vain = 0
            yield question


def published(make: Maker) -> list[Question]:
    """Return the variants that a reader practises on. They are always the same."""
    if variants := list(islice(draws(make, ""), PUBLISHED)):
        return variants
    raise ValueError(
        f"In every draw of {make.__name__}, a slip gives the same number as the answer "
        "or as another slip, to two significant figures."
    )


def exactly(number: float) -> Range:
    return _around(number, ROUNDING * abs(number) + 1e-15)


def roughly(number: float) -> list[Range]:
    """Accept any right rounding to two figures or more, and a tie either way."""
    rounded = {float(f"{number * (1 + way * ROUNDING):.2g}") for way in (-1, 1)}
    close = _around(number, THREE_FIGURES * abs(number) + 1e-15)
    return [close, *map(exactly, sorted(rounded))]


def is_exact(variants: Sequence[Question]) -> bool:
    """Say whether every answer is short enough to be asked for in full."""
    return all(
        abs(one.answer) < 1e6
        and math.isclose(one.answer, float(f"{one.answer:.6g}"), rel_tol=1e-12)
        for one in variants
    )


def precision(variants: Sequence[Question]) -> str:
    return (
        "Give it exactly." if is_exact(variants) else "Two significant figures will do."
    )


def replies(question: Question, exact: bool) -> list[tuple[str, list[Range]]]:
    """List what to say, and to which numbers. The first is for a right answer."""
    answer = question.answer
    return [
        ("Correct.", [exactly(answer)] if exact else roughly(answer)),
        ("Not yet. That is close, but give it exactly.", roughly(answer)),
        *((f"Not yet. {words}", roughly(n)) for n, words in question.slips),
        ("Not yet. The size is right, but not the sign.", roughly(-answer)),
        *([] if exact else [(NEAR, [_around(answer, 0.08 * abs(answer))])]),
    ]


def _around(middle: float, reach: float) -> Range:
    return float(f"{middle - reach:.12g}"), float(f"{middle + reach:.12g}")
