"""Check a reader's answer to a coding exercise."""

import copy
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np


@dataclass(frozen=True)
class Case:
    """Arguments, and what a right answer returns for them."""

    arguments: tuple[Any, ...]
    expected: Any


def case(*arguments: Any, gives: Any) -> Case:
    """State that calling the answer with these arguments gives this result."""
    return Case(arguments, gives)


class Check:
    """The cases that an answer must get right, to within a relative tolerance.

    >>> check = Check(case(2, gives=4), case(3, gives=9))
    >>> check.attempt(lambda x: 2 * x)
    Not yet. For the input (3) it should return 9, but it returned 6.
    >>> check.confirm(lambda x: x * x)
    Correct on all 2 cases.
    """

    def __init__(self, *cases: Case, tolerance: float = 1e-6) -> None:
        if not cases:
            raise ValueError("A check needs at least one case.")
        self.cases, self.tolerance = cases, tolerance

    def attempt(self, answer: Callable[..., Any]) -> None:
        """Say how a reader's answer does. This never stops the notebook."""
        print(self._fault(answer) or f"Correct on all {len(self.cases)} cases.")

    def confirm(self, solution: Callable[..., Any]) -> None:
        """Raise unless the book's own solution passes."""
        if fault := self._fault(solution):
            raise AssertionError(fault)
        print(f"Correct on all {len(self.cases)} cases.")

    def _fault(self, answer: Callable[..., Any]) -> str | None:
        for number, one in enumerate(self.cases):
            try:
                result = answer(*copy.deepcopy(one.arguments))
            except Exception as error:
                outcome = f"raised {type(error).__name__}: {error}"
            else:
                if number == 0 and (result is None or result is ...):
                    return "Not attempted yet: write the function and run this again."
                if self._matches(result, one.expected):
                    continue
                outcome = f"returned {_shown(result)}"
            given = ", ".join(map(_shown, one.arguments))
            return (
                f"Not yet. For the input ({given}) it should return "
                f"{_shown(one.expected)}, but it {outcome}."
            )
        return None

    def _matches(self, result: Any, expected: Any) -> bool:
        try:
            got, wanted = np.asarray(result, float), np.asarray(expected, float)
        except (TypeError, ValueError):
            return False
        allowed = self.tolerance * (np.abs(wanted).max() or 1)
        return got.shape == wanted.shape and bool((abs(got - wanted) <= allowed).all())


def _shown(value: Any) -> str:
    if isinstance(value, np.ndarray | np.generic):
        text = np.array2string(np.asarray(value), separator=", ", threshold=24)
        return " ".join(text.split())
    return getattr(value, "__name__", None) or repr(value)
