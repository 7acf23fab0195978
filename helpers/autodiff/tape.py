"""Record a calculation on a tape, and run through the tape backwards."""

import itertools
from collections.abc import Callable
from functools import wraps
from typing import Any

import numpy as np

Pullback = Callable[[Any], Any]  # from the slope at a result to the slope at an operand
Tape = list[tuple[tuple[int, Pullback], ...]]  # for each result: (operand, pullback)s

# Each call of grad gets a higher level than the calls round it. An operation is
# recorded at the highest level among its operands, and all else is a constant there.
_levels = itertools.count(1)


class Traced:
    """A number or array that records what is done to it. `rules` gives it operators."""

    __slots__ = ("_value", "hub", "level", "position", "tape")

    def __init__(self, value: Any, tape: Tape, level: int, links: Any) -> None:
        self._value = value
        self.tape = tape
        self.level = level
        self.position = len(tape)
        self.hub = 0  # where the slopes of this array's parts are put together
        tape.append(links)

    def __repr__(self) -> str:
        return f"Traced({plain(self)})"


def trace(value: Any) -> Traced:
    """Start a new tape with this value at its head."""
    return Traced(value, [], next(_levels), ())


def plain(value: Any) -> Any:
    """Return the bare number or array, which no tape can see."""
    while type(value) is Traced:
        value = value._value
    return value


def backward(output: Traced, slope: Any) -> Any:
    """Carry a slope from the output back to the head of its tape."""
    slopes: list[Any] = [None] * output.position + [slope]
    for links in output.tape[output.position : 0 : -1]:
        slope = slopes.pop()  # complete, since every use of a value comes after it
        if slope is not None:
            for operand, pullback in links:
                share, earlier = pullback(slope), slopes[operand]
                slopes[operand] = share if earlier is None else earlier + share
    return slopes[0]


def unary(define: Callable[..., tuple[Any, Pullback]]) -> Callable[..., Any]:
    """Make an operation from a function that returns a result and its pullback."""

    @wraps(define)
    def operation(a: Any, *settings: Any, **named: Any) -> Any:
        if type(a) is not Traced:
            return define(a, *settings, **named)[0]
        result, pullback = define(a._value, *settings, **named)
        return Traced(result, a.tape, a.level, ((a.position, pullback),))

    return operation


def binary(define: Callable[..., Any], broadcasts: bool = False) -> Callable[..., Any]:
    """Make an operation from a function that returns a result and two pullbacks."""

    @wraps(define)
    def operation(a: Any, b: Any) -> Any:
        level_a = a.level if type(a) is Traced else 0
        level_b = b.level if type(b) is Traced else 0
        links: Any
        if level_a > level_b:
            result, to_a, _ = define(a._value, b if type(b) in FIXED else _constant(b))
            links = ((a.position, to_a),)
        elif level_b > level_a:
            result, _, to_b = define(a if type(a) in FIXED else _constant(a), b._value)
            a, links = b, ((b.position, to_b),)
        elif not level_a:
            return define(a, b)[0]
        else:
            result, to_a, to_b = define(a._value, b._value)
            links = (a.position, to_a), (b.position, to_b)
        if broadcasts and result.shape:
            links = tuple(map(_unbroadcast, links, (a, b)))
        return Traced(result, a.tape, a.level, links)

    return operation


def elementwise(define: Callable[..., Any]) -> Callable[..., Any]:
    """Make a binary operation whose operands NumPy may broadcast to one shape."""
    return binary(define, broadcasts=True)


FIXED = {int, float, np.float64, Traced}  # operands that cannot change once used


def _constant(value: Any) -> Any:
    """Copy an array, so that changing it later cannot change the derivative."""
    array = np.asarray(value)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"Only real numbers can be differentiated, not {value!r}.")
    if array.dtype.kind != "f":
        return array.astype(float)
    return array.copy("K") if array.flags.writeable or array.base is not None else array


def _unbroadcast(link: tuple[int, Pullback], operand: Any) -> tuple[int, Pullback]:
    (position, pullback), shape = link, operand.shape
    return position, lambda slope: sum_to(pullback(slope), shape)


def sum_to(slope: Any, shape: tuple[int, ...]) -> Any:
    """Add up the slopes of all the copies that broadcasting made of each entry."""
    if slope.shape == shape:
        return slope
    padded = (1,) * (slope.ndim - len(shape)) + shape
    copied = tuple(axis for axis, size in enumerate(padded) if size == 1)
    return slope.sum(axis=copied).reshape(shape)
