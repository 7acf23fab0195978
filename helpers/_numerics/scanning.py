"""Find the perceptron's next mistake without a Python step for every row."""

from collections.abc import Callable

from helpers.inputs import EPSILON, Array

# Scoring this many numbers takes about as long as asking NumPy to do anything at all.
FIRST_BLOCK = 2000


def next_row(test: Callable[[Array], Array], z: Array, after: int) -> int | None:
    """Return the next row, going round, that meets the test; None if none does."""
    first, size, cleared = after + 1, FIRST_BLOCK // z.shape[1] + 1, 0
    while cleared < len(z):
        first %= len(z)
        met = test(z[first : first + size])
        if met[k := met.argmax()]:
            return first + int(k)
        first, size, cleared = first + len(met), 2 * size, cleared + len(met)
    return None


def hidden_tie(z: Array, w: Array, threshold: float) -> int | None:
    """Return a row whose score clears the threshold only by rounding error, if any."""
    least = int(z.dot(w).argmin())
    rounding = len(w) * EPSILON * (abs(z[least]) @ abs(w))
    return least if z[least] @ w - rounding <= threshold else None
