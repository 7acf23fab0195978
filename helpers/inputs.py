"""Turn a reader's lists, arrays or data frames into checked arrays."""

import math
import numbers
import re
from collections.abc import Hashable, Sequence
from decimal import Decimal
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]
Data = ArrayLike | pd.DataFrame | pd.Series

# Sums of squares of numbers in this range neither overflow nor vanish.
SMALLEST, LARGEST = 1e-100, 1e100
# Converting whole numbers to floats may cost this share of a column's range.
ROUNDING_ALLOWED = 1e-8

DECIMAL_COMMA = re.compile(r"[-+]?[\d. ]*,\d[\d,.]*([eE][-+]?\d+)?")


def features(X: Data, name: str = "X") -> Array:
    """Return X as rows by features. A 1-D X is one feature."""
    table = cells(X, name)
    if table.ndim not in (1, 2):
        raise ValueError(f"{name} must be rows by columns; its shape is {table.shape}.")
    if table.size == 0:
        raise ValueError(f"{name} is empty: its shape is {table.shape}.")
    table = table.reshape(len(table), -1)
    if table.dtype.kind not in "biuf":
        _require_numbers(table, X, name)
    values = table.astype(float, copy=False)
    # One cheap pass shows whether any cell needs a closer look.
    if not max(values.max(), -values.min()) <= LARGEST:
        row, column = np.argwhere(~(np.abs(values) <= LARGEST))[0]
        raise ValueError(f"{place(X, name, row, column)} {_fault(values[row, column])}")
    for column in np.flatnonzero(np.abs(values[0]) < SMALLEST).tolist():
        if 0 < np.abs(values[:, column]).max() < SMALLEST:
            raise ValueError(
                f"{place(X, name, None, column)} has no value as large as "
                f"{SMALLEST:g}. Change its units."
            )
    _require_room_for_integers(values, X, name)
    return values


def vector(y: Data, rows: int, name: str = "y") -> Array:
    """Return y as one number for each of the rows of X."""
    return one_column(features(y, name), rows, name)


def one_column(values: Array, rows: int, name: str) -> Array:
    """Flatten a single column, and check that it is as long as X."""
    if values.ndim == 0 or values.size != len(values):
        raise ValueError(f"{name} must be one column; its shape is {values.shape}.")
    if len(values) != rows:
        raise ValueError(
            f"The lengths differ: X has {rows} rows but {name} has {len(values)}."
        )
    return values.reshape(-1)


def number(value: Any, name: str, *, zero: bool = True) -> float:
    """Check a setting that must be finite and positive or, if allowed, zero."""
    if not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a number, not {value!r}.")
    if not math.isfinite(value):
        raise ValueError(f"{name} must be a finite number, not {value}.")
    if value < 0 or (value == 0 and not zero):
        rule = "cannot be negative" if zero else "must be positive"
        raise ValueError(f"{name} {rule}, but it is {value}.")
    return float(value)


def cost(C: Any) -> float:
    """Check the C of a classifier: a positive number, or infinity."""
    if isinstance(C, numbers.Real) and not float(C) > 0:
        raise ValueError(
            f"C must be positive, but it is {C}. It is the cost of an error: give a "
            "small C for a strong penalty, or math.inf for none."
        )
    return math.inf if math.inf == C else number(C, "C")


def count(value: Any, name: str, least: int = 0) -> int:
    """Check a setting that must be a whole number."""
    if not isinstance(value, numbers.Integral):
        raise TypeError(f"{name} must be a whole number, not {value!r}.")
    if int(value) < least:
        raise ValueError(f"{name} must be at least {least}, but it is {value}.")
    return int(value)


def column_names(X: Data) -> tuple[Hashable, ...] | None:
    """Return a data frame's column names, or None for other data."""
    return tuple(X.columns) if isinstance(X, pd.DataFrame) else None


def pick(
    table: pd.DataFrame, columns: Sequence[str], target: str
) -> tuple[pd.DataFrame, pd.Series]:
    """Take X and y from a table by column name, ignoring blank rows and stray spaces.

    >>> table = pd.DataFrame({"hours": [1, 2], "mark": [55, 70]})
    >>> X, y = pick(table, ["hours"], "mark")
    >>> X.shape, y.tolist()
    ((2, 1), [55, 70])
    """
    table = table.dropna(how="all").rename(columns=lambda label: str(label).strip())
    wanted = [columns] if isinstance(columns, str) else list(columns)
    for name in [*wanted, target]:
        if name not in table.columns:
            raise ValueError(
                f"The table has no column {name!r}; its columns are "
                f"{list(table.columns)}. If those are a title above the header, give "
                "read_csv skiprows=1. If they are split wrongly, give it the "
                'separator, such as sep=";".'
            )
    y = table[target]
    return table[wanted], y.str.strip() if pd.api.types.is_string_dtype(y) else y


def place(data: Data, name: str, row: int | None, column: int) -> str:
    """Name a cell as its owner would: by its labels, where it has labels."""
    parts = [name]
    if isinstance(data, pd.DataFrame):
        parts.append(f"column {data.columns.tolist()[column]!r}")
    elif isinstance(data, pd.Series) and data.name is not None:
        parts.append(f"column {data.name!r}")
    elif np.ndim(data) == 2:
        parts.append(f"column {column}")
    if row is not None:
        label = data.index[row] if isinstance(data, pd.DataFrame | pd.Series) else row
        parts.append(f"row {label}")
    return ", ".join(parts)


def cells(data: Data, name: str) -> Array:
    """Return data as an array, with each cell still of its own type."""
    if isinstance(data, np.ma.MaskedArray):
        return np.where(data.mask, np.nan, data.data)
    try:
        table = np.asarray(data)
    except ValueError as error:
        raise ValueError(f"The rows of {name} have different lengths.") from error
    # NumPy turns a list's numbers to text when one cell is text, hiding that cell.
    return np.asarray(data, dtype=object) if table.dtype.kind in "US" else table


def _require_numbers(table: Array, data: Data, name: str) -> None:
    """Name the cell that is not a number: the likeliest culprit, if there are many."""
    if table.dtype.kind in "mM":
        raise TypeError(f"{name} holds dates or times. Convert them to numbers.")
    for column, values in enumerate(table.T):
        kinds = set(map(type, values))
        if all(issubclass(kind, numbers.Real | Decimal | np.bool_) for kind in kinds):
            continue
        # One stray word makes pandas read a whole column as text: find that word.
        text = np.array([isinstance(value, str) for value in values])
        stray = text & pd.isna(pd.to_numeric(np.where(text, values, 0), "coerce"))
        wrong = [not isinstance(value, numbers.Real | Decimal) for value in values]
        row = int(np.argmax(stray if stray.any() else wrong))
        raise ValueError(f"{place(data, name, row, column)} {_fault(values[row])}")


def _fault(value: Any) -> str:
    if isinstance(value, str):
        advice = (
            ' It looks like a decimal comma: give read_csv decimal=",", or'
            ' thousands="," if the comma separates thousands.'
            if DECIMAL_COMMA.fullmatch(value.strip())
            else ""
        )
        return f"holds the text {value!r}, not a number.{advice}"
    if pd.isna(value) is True:
        return "is missing (NaN). Fill it in, or drop the row with dropna()."
    if not isinstance(value, float):
        return f"holds {value!r}, not a real number."
    if math.isinf(value):
        return "is infinite."
    return f"is {value:g}, past the limit of {LARGEST:g}. Change its units."


def _require_room_for_integers(values: Array, data: Data, name: str) -> None:
    """Refuse whole numbers so long that floats cannot tell them apart."""
    for column in np.flatnonzero(np.abs(values[0]) > 2**53).tolist():
        exact = np.asarray(data, dtype=object).reshape(values.shape)[:, column]
        lost = max(abs(int(cell) - int(float(cell))) for cell in exact)
        if lost > ROUNDING_ALLOWED * (max(exact) - min(exact)) > 0:
            raise ValueError(
                f"{place(data, name, None, column)} holds whole numbers with more "
                "digits than a float can keep. Subtract the smallest from them all."
            )
