"""Turn a reader's class labels into signs."""

import pandas as pd

from helpers import inputs
from helpers.inputs import Array, Data

LISTED = 8  # labels to quote in an error


def column(y: Data, rows: int, name: str = "y") -> Array:
    """Return one label for each row, with none missing."""
    values = inputs.one_column(inputs.cells(y, name), rows, name)
    missing = pd.isna(values)
    if values.dtype == object:
        missing[~missing] = values[~missing] == ""
    if missing.any():
        raise ValueError(
            f"{inputs.place(y, name, int(missing.argmax()), 0)} has a missing label. "
            f"The labels found are {_listed(values[~missing])}."
        )
    return values


def two_classes(y: Data, rows: int) -> tuple[Array, Array]:
    """Return the two labels in order, and for each row −1 or +1 to say which it has."""
    values = column(y, rows)
    differs = values != values[0]
    classes = values[[0, differs.argmax()]]
    if not differs.any() or (differs != (values == classes[1])).any():
        raise ValueError(
            f"y must hold exactly two classes, but it has {len(pd.unique(values))}: "
            f"{_listed(values)}."
        )
    try:
        in_order = classes[0] < classes[1]
    except TypeError as error:
        raise TypeError(
            f"The labels {_listed(values)} cannot be sorted. Make both text, or both "
            "numbers."
        ) from error
    signs = 2.0 * differs - 1
    return (classes, signs) if in_order else (classes[::-1], -signs)


def _listed(values: Array) -> str:
    found = pd.unique(values).tolist()
    return (
        ", ".join(map(repr, found[:LISTED])) + ", …" * (len(found) > LISTED) or "none"
    )
