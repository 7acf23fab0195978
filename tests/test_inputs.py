import io

import numpy as np
import pandas as pd
import pytest

from helpers import inputs
from helpers.regression import least_absolute, least_squares, ridge, ridge_path


def csv(text):
    return pd.read_csv(io.StringIO(text), sep=";")


@pytest.mark.parametrize("solver", [least_squares, least_absolute])
@pytest.mark.parametrize(
    "X, y, message",
    [
        ([[1, 2], [3, np.nan]], [1, 2], "X, column 1, row 1 is missing"),
        ([1, None], [1, 2], "X, row 1 is missing"),
        (np.ma.array([1, 2], mask=[0, 1]), [1, 2], "row 1 is missing"),
        (
            pd.DataFrame({"a": [1, None], "b": 1}, dtype="Int64"),
            [1, 2],
            "'a', row 1 is miss",
        ),
        ([1, 2], [1, -np.inf], "y, row 1 is infinite"),
        ([1, 2], pd.Series([1, np.nan], ["p", "q"], name="t"), "column 't', row q"),
        ([[1, 2], [3, "four"]], [1, 2], "column 1, row 1 holds the text 'four'"),
        (
            csv("a;b\n1;2\n2;3\n3;?"),
            [1, 2, 3],
            r"column 'b', row 2 holds the text '\?'",
        ),
        (csv("a\n1\n2,5"), [1, 2], "row 1 .* decimal comma"),
        (csv("a\n1.234,5\n2"), [1, 2], "row 0 .* decimal comma"),
        (["1", "2"], [1, 2], "holds the text '1'"),
        ([1j, 2], [1, 2], "not a real number"),
        (pd.Series(pd.date_range("2020", periods=2)), [1, 2], "dates"),
        ([1, 2, 3], [1, 2], "X has 3 rows but y has 2"),
        ([[1, 2], [3]], [1, 2], "different lengths"),
        ([1, 2], [[1, 2], [3, 4]], "y must be one column"),
        ([], [], "X is empty"),
        (np.ones((2, 2, 2)), [1, 2], "rows by columns"),
        ([1, 1e200], [1, 2], "row 1 is 1e.200, past the limit"),
        ([0, 1e-200], [1, 2], "Change its units"),
        (10**18 + np.arange(2), [1, 2], "more digits than a float"),
    ],
)
def test_bad_data_are_named(solver, X, y, message):
    with pytest.raises((ValueError, TypeError), match=message):
        solver(X, y)


@pytest.mark.parametrize(
    "weights, message",
    [
        ([1, -2], "weights, row 1 is negative"),
        ([0, 0], "all zero"),
        ([1, 1, 1], "weights has 3"),
        ([[1, 2], [2, 1]], "indefinite"),
        ([[1e12, 2], [2, 1e-12]], "indefinite"),
        ([[0, 1], [1, 0]], "indefinite"),
        (np.eye(3), "must be 2 by 2"),
    ],
)
def test_bad_weights_are_named(weights, message):
    with pytest.raises(ValueError, match=message):
        least_squares([1, 2], [1, 2], weights=weights)


@pytest.mark.parametrize(
    "penalty, message", [(-1, "negative"), (np.nan, "finite"), ("1", "a number")]
)
def test_bad_penalties_are_named(penalty, message):
    with pytest.raises((ValueError, TypeError), match=f"penalty .*{message}"):
        ridge([1, 2], [1, 2], penalty)
    with pytest.raises((ValueError, TypeError), match=f"penalty .*{message}"):
        ridge_path([1, 2], [1, 2], [1, penalty])


def test_mixed_column_types_become_floats():
    table = pd.DataFrame({"a": [True, False], "b": [1, 2], "c": pd.array([3, 4])})
    assert inputs.features(table).tolist() == [[1, 1, 3], [0, 2, 4]]


def test_pick_ignores_spaces_round_names_and_labels():
    X, y = inputs.pick(csv("x ; y\n1; no\n2;no "), ["x"], "y")
    assert X.x.tolist() == [1, 2] and y.tolist() == ["no", "no"]


def test_pick_lists_the_columns_that_it_found():
    with pytest.raises(ValueError, match=r"no column 'x'.*\['My title'\].*skiprows"):
        inputs.pick(csv("My title\n1"), ["x"], "y")
