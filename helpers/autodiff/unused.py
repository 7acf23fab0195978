"""Keep an entry that the result does not use from spoiling it, by 0 · ∞ = NaN."""

from typing import Any

import numpy as np

from helpers.autodiff.tape import Node, Pullback, backward, plain


def backward_past_unused(output: Node, slope: Any) -> Any:
    """Go back along the tape, with every unused entry handing on exactly zero.

    A slope of zero does not show that an entry is unused: (√w)² has one at 0. So send
    back a NaN first, which reaches all the entries that are used, and no others.
    """
    unused: dict[int, Any] = {}

    def guard(position: int, pullback: Pullback) -> Pullback:
        result, divisor = map(plain, output.tape.elementwise[position])
        # An overflow that later steps flatten, as in 1 / (1 + exp(w)), is as good.
        # A pole, as of 1 / w or log(w), is not.
        overflow = np.isinf(result) & (divisor != 0)

        def guarded(g: Any) -> Any:
            idle = unused.setdefault(position, plain(g) == 0)
            return np.where(idle | (overflow & (plain(g) == 0)), 0, pullback(g))

        return guarded

    tape = list(output.tape.entries)
    for at in output.tape.elementwise:
        tape[at] = tuple((operand, guard(at, back)) for operand, back in tape[at])
    backward(tape, output.position, np.where(slope == 0, 0, np.nan))
    return backward(tape, output.position, slope)
