import tracemalloc
from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from numpy.testing import assert_allclose
from scipy.optimize import nnls
from sklearn.linear_model import Perceptron

from helpers import datasets, logistic, perceptron, svm
from helpers.perceptron import mistake_bound, train
from helpers.separation import is_separable
from tests.oracles import generators, separable, two_clouds, with_ones

SQUARE = [[0, 0], [0, 1], [1, 0], [1, 1]]
IRIS = datasets.iris("setosa", "versicolor")
SPECIES = IRIS.pop("species")


def test_iris_gives_scikit_learns_weights():
    fit, theirs = train(IRIS, SPECIES), Perceptron(shuffle=False).fit(IRIS, SPECIES)
    assert (fit.corrections, fit.converged) == (5, True)
    assert_allclose(fit.path[-1], [-1.3, -4.1, 5.2, 2.2, -1])
    assert_allclose([*fit.coef, fit.intercept], [*theirs.coef_[0], *theirs.intercept_])
    assert mistake_bound(IRIS, SPECIES) == pytest.approx(150.5, abs=0.05)
    assert mistake_bound(IRIS.iloc[:, 2:], SPECIES) == pytest.approx(410.2, abs=0.05)


@given(generators)
def test_a_run_is_scikit_learns_pass_for_pass(rng):
    X, signs = two_clouds(rng, rng.choice([10, 3000]), rng.integers(1, 6), 0)
    fit = train(X, signs, max_corrections=500)
    finished = np.flatnonzero(np.diff(fit.rows) <= 0) + 1  # where a pass ends
    passes = len(finished) + fit.converged
    if passes:
        theirs = Perceptron(shuffle=False, tol=None, max_iter=passes).fit(X, signs)
        ours = fit.path[-1 if fit.converged else finished[-1]]
        assert_allclose(ours, [*theirs.coef_[0], *theirs.intercept_], atol=1e-9)


@given(generators)
def test_corrections_never_exceed_the_bound(rng):
    X, signs = two_clouds(rng, rng.integers(2, 25), rng.choice([1, 2, 4, 40]), 0)
    settings = {
        "threshold": rng.choice([0, 0.1, 3]),
        "rate": rng.choice([0.2, 1, 5]),
        "start": rng.normal(size=X.shape[1] + 1) * rng.choice([0, 1, 30]),
    }
    bound = mistake_bound(X, signs, **settings)
    for order in (rng.permutation(len(X)) for _ in range(3)):
        fit = train(X[order], signs[order], **settings, max_corrections=5000)
        assert fit.corrections <= bound
        assert fit.converged == (signs * fit.scores(X) > settings["threshold"]).all()


@given(generators)
def test_the_bound_uses_the_distance_from_the_origin_to_the_hull(rng):
    X, signs = two_clouds(rng, rng.integers(2, 40), rng.choice([1, 3, 50]), 0)
    X = X * 10.0 ** rng.integers(-1, 3) + rng.choice([0, 30])
    z = signs[:, None] * with_ones(X)
    shares = nnls(with_ones(z).T, np.append(0 * z[0], 1))[0]
    margin = np.linalg.norm(shares @ z / shares.sum())
    assert mistake_bound(X, signs) == pytest.approx((z**2).sum(1).max() / margin**2)


def test_the_bound_is_attained():
    X, y = [-1, 1], [0, 1]  # the signed examples are perpendicular
    assert train(X, y).corrections == 2 <= mistake_bound(X, y) < 2 + 1e-9


def test_a_high_threshold_gets_its_thousands_of_corrections():
    fit = train(IRIS.iloc[:, 2:], SPECIES, threshold=300)
    assert (fit.corrections, fit.converged) == (2955, True)


def test_a_tie_that_rounding_hides_is_still_corrected():
    fit = train([[0.1, 0.2], [-1, -1]], [1, 0], start=[1, 1, -0.3])
    assert fit.corrections == 1


def test_the_cap_is_exact():
    assert train(SQUARE, [0, 0, 0, 1], max_corrections=18).converged
    fit = train(SQUARE, [0, 0, 0, 1], max_corrections=17)
    assert (fit.corrections, fit.converged, len(fit.path)) == (17, False, 18)


def test_inseparable_data_reach_a_high_cap_in_bounded_memory():
    tracemalloc.start()
    fit = train(np.tile(SQUARE, 250), [0, 1, 1, 0], max_corrections=100_000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (fit.corrections, fit.converged) == (100_000, False) and peak < 10e6
    with pytest.raises(ValueError, match="not linearly separable"):
        mistake_bound(SQUARE, [0, 1, 1, 0])


@given(generators)
def test_only_inseparable_data_run_out_of_patience(rng):
    X, signs = two_clouds(rng, rng.integers(4, 40), rng.integers(1, 4), 0)
    signs[0] *= rng.choice([-1, 1]) if (signs == signs[0]).sum() > 1 else 1
    with patch.multiple(perceptron, PATIENCE=2, MAX_CORRECTIONS=5000):
        fit, whole = train(X, signs), train(X, signs, max_corrections=5000)
    assert fit.rows.tolist() == whole.rows[: fit.corrections].tolist()
    if fit.corrections < whole.corrections:
        assert not fit.converged and not separable(X, signs)
    else:
        assert fit.converged == whole.converged


def test_one_wrong_label_in_a_large_table_is_not_chased_for_long():
    rng = np.random.default_rng(0)
    signs = rng.choice([-1, 1], 100_000)
    X = rng.normal(size=(100_000, 20)) + 7 * signs[:, None]
    X[1] = -7 * signs[1]  # the centre of the other class
    fit = train(X, signs)
    assert not fit.converged and not separable(X[:2000], signs[:2000])
    assert fit.corrections < 200


def test_xor_stops_after_fifty_passes_but_a_slow_separable_run_goes_on():
    assert train(SQUARE, [0, 1, 1, 0]).corrections == 4 * 50
    slow = train([100, 101], [0, 1])
    assert slow.converged and slow.corrections > 10_000


@pytest.mark.parametrize("seed, offset", [(2671, True), (4196, True), (4750, False)])
def test_wide_tables_with_repeated_rows_and_mixed_units_have_a_bound(seed, offset):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(count := rng.integers(10, 20), 42))
    if offset:
        X = (X + 10.0 ** rng.integers(0, 7, 42)) * 10.0 ** rng.integers(-3, 7, 42)
    else:
        X = X * 10.0 ** rng.integers(-6, 10, 42)
    y = np.append([1, -1], rng.choice([-1, 1], count)[2:])
    rows = np.append(range(count), rng.integers(count, size=20 - count))
    assert mistake_bound(X[rows], y[rows]) == pytest.approx(mistake_bound(X, y), 1e-4)


@pytest.mark.parametrize("fit", [train, svm.fit, logistic.fit])
@pytest.mark.parametrize(
    "low, high", [("no", "yes"), (False, True), (0, 1), (-1, 1), (2.5, 7), ("가", "나")]
)
@pytest.mark.parametrize("kind", [list, pd.Series, pd.Categorical])
def test_the_label_that_sorts_last_is_positive(fit, low, high, kind):
    y = [high, high, low, low]
    model = fit([5, 4, -4, -5], kind(y))
    assert model.coef[0] > 0 and model.predict([5, 4, -4, -5]).tolist() == y


@pytest.mark.parametrize(
    "use", [train, mistake_bound, is_separable, svm.fit, logistic.fit]
)
@pytest.mark.parametrize(
    "y, message",
    [
        ("aaa", "has 1: 'a'"),
        ("abc", "has 3: 'a', 'b', 'c'"),
        (["a", None, "b"], "row 1 has a missing label.*'a', 'b'"),
        (["a", "a", np.nan], "row 2 has a missing label"),
        (["a", "", "a"], "row 1 has a missing label"),
        ([0, 1, np.nan], "row 2 has a missing label.*0.0, 1.0"),
        ([True, pd.NA, False], "row 1 has a missing label"),
        ([1, "a", 1], "cannot be sorted"),
        ([0, 1], "X has 3 rows but y has 2"),
    ],
)
def test_bad_labels_are_listed(use, y, message):
    with pytest.raises((ValueError, TypeError), match=message):
        use([1, 2, 3], list(y))


@pytest.mark.parametrize("use", [train, mistake_bound])
@pytest.mark.parametrize(
    "setting, message",
    [
        ({"rate": 0}, "positive"),
        ({"threshold": -1}, "negative"),
        ({"start": [1]}, "2 num"),
    ],
)
def test_bad_settings_are_named(use, setting, message):
    with pytest.raises(ValueError, match=message):
        use([1, 2], [0, 1], **setting)
