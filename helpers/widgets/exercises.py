"""Check a reader's answer to a coding exercise."""

import copy
import dis
import inspect
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from numbers import Number
from traceback import extract_tb
from typing import Any

import numpy as np

NOT_ATTEMPTED = "Not attempted yet: write the function and run this again."
IDLE = {"RESUME", "NOP", "LOAD_CONST", "RETURN_VALUE", "RETURN_CONST"}


class OutOfTime(BaseException):
    """Stops an answer, even one that catches every `Exception`."""


@dataclass(frozen=True)
class Case:
    """Arguments, and what a right answer returns for them."""

    arguments: tuple[Any, ...]
    expected: Any


def case(*arguments: Any, gives: Any) -> Case:
    """State that calling the answer with these arguments gives this result."""
    return Case(arguments, gives)


class Check:
    """The cases that an answer must get right.

    Each number must be within `tolerance` of its own expected value, relatively. Text,
    tuples and dictionaries can be expected too. A case may take up to `seconds`.

    >>> check = Check(case(2, gives=4), case(3, gives=9))
    >>> check.attempt(lambda x: 2 * x)
    Not yet. For the input (3) it should return 9, but it returned 6.
    >>> check.confirm(lambda x: x * x)
    Correct on all 2 cases.
    """

    def __init__(
        self, *cases: Case, tolerance: float = 1e-6, seconds: float = 30
    ) -> None:
        if not cases:
            raise ValueError("A check needs at least one case.")
        self.cases, self.tolerance, self.seconds = cases, tolerance, seconds

    def attempt(self, answer: Callable[..., Any]) -> None:
        """Say how a reader's answer does. This never stops the notebook."""
        print(self.judge(answer)[1])

    def confirm(self, solution: Callable[..., Any], *, quiet: bool = False) -> None:
        """Raise unless the book's own solution passes. Say so, unless `quiet`."""
        solved, words = self.judge(solution)
        if not solved:
            raise AssertionError(words)
        if not quiet:
            print(words)

    def judge(self, answer: Callable[..., Any]) -> tuple[bool, str]:
        """Return whether an answer is right, and the words that say so."""
        fault = self._fault(answer)
        return not fault, fault or f"Correct on all {len(self.cases)} cases."

    def _fault(self, answer: Callable[..., Any]) -> str | None:
        for one in self.cases:
            try:
                result = _within(self.seconds, answer, copy.deepcopy(one.arguments))
            except OutOfTime:
                outcome = f"was still running after {self.seconds:g} s"
            except Exception as error:
                outcome = (
                    f"raised {type(error).__name__}{_line(error, answer)}: {error}"
                )
            else:
                if _matches(result, one.expected, self.tolerance):
                    continue
                if (result is None or result is ...) and _is_blank(answer):
                    return NOT_ATTEMPTED
                outcome = f"returned {_shown(result)}"
                outcome += " (is a return missing?)" * (result is None)
            given = ", ".join(map(_shown, one.arguments))
            return (
                f"Not yet. For the input ({given}) it should return "
                f"{_shown(one.expected)}, but it {outcome}."
            )
        return None


def _matches(result: Any, expected: Any, tolerance: float) -> bool:
    got, wanted = _numbers(result), _numbers(expected)
    if got is not None and wanted is not None:
        # A zero has no size of its own, so it borrows the smallest one beside it.
        sizes = abs(wanted[np.isfinite(wanted) & (wanted != 0)])
        floor = tolerance * min(1, sizes.max() if sizes.size else 1)
        slack = np.where(wanted == 0, tolerance * sizes.min(initial=1), floor * 1e-6)
        return got.shape == wanted.shape and np.allclose(
            got, wanted, tolerance, slack, equal_nan=True
        )
    if isinstance(result, dict) and isinstance(expected, dict):
        same_keys = result.keys() == expected.keys()
        return same_keys and all(
            _matches(result[key], expected[key], tolerance) for key in expected
        )
    if _is_sequence(result) and _is_sequence(expected):
        return len(result) == len(expected) and all(
            _matches(*pair, tolerance) for pair in zip(result, expected)
        )
    return not (_is_sequence(result) or _is_sequence(expected)) and bool(
        result == expected
    )


def _numbers(value: Any) -> np.ndarray | None:
    """Return a number or an array of numbers as an array; anything else as None."""
    try:
        array = np.asarray(value)
        if array.dtype == object and all(isinstance(x, Number) for x in array.flat):
            return array.astype(complex)  # fractions, decimals and very long integers
    except (TypeError, ValueError, OverflowError):
        return None
    return array * 1.0 if array.dtype.kind in "biufc" else None


def _is_sequence(value: Any) -> bool:
    return isinstance(value, list | tuple) or getattr(value, "ndim", 0) > 0


def _functions(answer: Any) -> list[Any]:
    """List a function and then any that it wraps, as a check may wrap the reader's."""
    if not inspect.isfunction(answer):
        return []
    wrapped = inspect.getclosurevars(answer).nonlocals.values()
    return [answer, *filter(inspect.isfunction, wrapped)]


def _is_blank(answer: Any) -> bool:
    """Say whether the reader's function has no body as yet."""
    steps = map(dis.get_instructions, _functions(answer))
    return any({step.opname for step in own} <= IDLE for own in steps)


def _line(error: Exception, answer: Any) -> str:
    """Name the last line of the reader's own code that an error passed through."""
    files = [function.__code__.co_filename for function in _functions(answer)][-1:]
    frames = extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename in files]
    return f" on line {lines[-1]}" if lines else ""


def _within(seconds: float, answer: Callable[..., Any], arguments: Any) -> Any:
    """Call the answer, and look at the clock on each line of the reader's code."""
    deadline, before = time.monotonic() + seconds, sys.gettrace()
    theirs = getattr(answer, "__globals__", None)

    def watch(frame: Any, _event: str, _value: Any) -> Any:
        if time.monotonic() > deadline:
            raise OutOfTime
        return watch if frame.f_globals is theirs else None

    sys.settrace(before or watch)  # a debugger keeps its place
    try:
        return answer(*arguments)
    finally:
        sys.settrace(before)


def _shown(value: Any) -> str:
    if isinstance(value, np.ndarray | np.generic):
        text = np.array2string(np.asarray(value), separator=", ", threshold=24)
        return " ".join(text.split())
    return getattr(value, "__name__", None) or repr(value)
