"""Take arrays apart and put them together, in time proportional to the parts."""

import copy
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Any

import numpy as np

from helpers.autodiff.tape import Node, constant, unary

BASIC = {int, slice}  # indices that cannot change once used, or name an entry twice


class Parts(list[tuple[Any, Any]]):
    """Slopes for parts of one array, as (index, slope). Adding them only lists them."""

    def __add__(self, other: Any) -> "Parts":  # type: ignore[override]
        self.extend(other)
        return self


def take(a: Node, index: Any) -> Any:
    """Return a[index]. All parts of an array send their slopes back through one hub."""
    whole = a._value
    if not _is_basic(index):
        index = copy.deepcopy(index)
    part = whole[index]
    if not a.hub:
        link = a.position, lambda parts: assemble(parts, whole)
        a.hub = Node(None, a.tape, (link,)).position
    return type(a)(part, a.tape, ((a.hub, lambda g: Parts([(index, g)])),))


def assemble(parts: Sequence[tuple[Any, Any]], like: Any) -> Any:
    """Add each part into its place in an array of zeros."""
    array, traced = np.zeros(like.shape, like.dtype), []
    for index, part in parts:
        if isinstance(part, Node):
            traced.append(_place(part, index, array))
        elif _is_basic(index):
            array[index] += part
        else:
            np.add.at(array, index, part)
    return sum(traced, array)


def _is_basic(index: Any) -> bool:
    kind = type(index)
    return kind in BASIC or (kind is tuple and BASIC.issuperset(map(type, index)))


@unary
def _place(part: Any, index: Any, like: Any) -> Any:
    return assemble([(index, part)], like), lambda g: g[index]


def concatenate(arrays: Sequence[Any], axis: int | None = 0) -> Any:
    """Join arrays end to end."""
    parts = [np.ravel(constant(a)) if axis is None else constant(a) for a in arrays]
    like = np.concatenate([np.zeros(np.shape(part)) for part in parts], axis)
    axis = (axis or 0) % like.ndim
    ends = pairwise(accumulate((part.shape[axis] for part in parts), initial=0))
    places = [(slice(None),) * axis + (slice(*pair),) for pair in ends]
    return assemble(list(zip(places, parts)), like)


def stack(arrays: Sequence[Any], axis: int = 0) -> Any:
    """Join numbers or arrays of one shape along a new axis."""
    like = np.stack([np.zeros(np.shape(array)) for array in arrays], axis)
    before = (slice(None),) * (axis % like.ndim)
    return assemble([((*before, k), constant(a)) for k, a in enumerate(arrays)], like)
