import math
import tracemalloc
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from numpy.testing import assert_allclose

from helpers import datasets, svm
from helpers._numerics import reduction
from tests.oracles import generators, hinge_objective, svm_by_clarabel, two_clouds

IRIS = datasets.iris("setosa", "versicolor")
PETALS = IRIS[["petal_length", "petal_width"]]


def assert_certified(X, signs, C, fit):
    """Recompute both sides of weak duality from the textbook formulas."""
    alpha, objective = (
        fit.multipliers,
        hinge_objective(X, signs, C, fit.coef, fit.intercept),
    )
    assert alpha.min() >= 0 and alpha.max() <= C
    assert abs(alpha @ signs) <= 1e-12 * alpha.sum()
    dual = alpha.sum() - np.sum(((alpha * signs) @ (X - X.mean(axis=0))) ** 2) / 2
    assert objective - dual == pytest.approx(fit.gap, abs=1e-9 * objective)
    assert 0 <= fit.gap <= 1e-7 * objective


def test_iris_petals_give_the_exact_fractions():
    fit = svm.fit(PETALS, IRIS.species, C=math.inf)
    assert_allclose([*fit.coef, fit.intercept], [22 / 17, 14 / 17, -322 / 85], 1e-9)
    assert fit.support.tolist() == [44, 98]
    assert_allclose(fit.multipliers[fit.support], 20 / 17, 1e-9)
    margins = [svm.fit(PETALS, IRIS.species, C).margin for C in (0.01, 0.1, 1, 1.2, 10)]
    assert_allclose(margins, [1.551, 1.059, 0.767, 0.652, 0.652], atol=5e-4)
    in_mm = svm.fit(PETALS * [1, 10], IRIS.species, math.inf)
    assert in_mm.support.tolist() == [43, 57, 93]  # rows 57 and 93 are the same point


def test_features_in_very_different_units():
    ages = [23, 35, 41, 52, 29, 47, 60, 33]
    pay = np.array([31, 52, 48, 90, 75, 39, 61, 44]) * 1000
    fit = svm.fit(np.column_stack([ages, pay]), [-1, 1, -1, 1, -1, 1, 1, -1])
    assert fit.objective == pytest.approx(2.832469836122468, rel=1e-8)


@pytest.mark.parametrize("offset", [100, 1e6, 1e8])
@pytest.mark.parametrize("C", [1, 1e10, math.inf])
def test_the_intercept_goes_unpenalised(offset, C):
    fit = svm.fit(offset + np.array([0, 1, 3, 4]), [-1, -1, 1, 1], C)
    assert_allclose(
        [fit.coef[0], fit.intercept, fit.objective], [1, -offset - 2, 0.5], 1e-6
    )


@pytest.mark.parametrize("C", [1e15, math.inf])
def test_classes_a_millionth_apart(C):
    X = [
        [0, 0],
        [1, 1],
        [2, 2],
        [0, -3],
        [0.5, 0.5 + 2**-20],
        [1.5, 1.5 + 2**-20],
        [0, 3],
    ]
    fit = svm.fit(X, [-1, -1, -1, -1, 1, 1, 1], C)
    assert_allclose([*fit.coef, fit.intercept], [-(2**21), 2**21, -1], rtol=1e-6)


@settings(max_examples=300)
@given(generators)
def test_no_independent_solver_does_better_on_awkward_data(rng):
    columns = rng.choice([1, 2, 6, 60])
    X, signs = two_clouds(rng, rng.integers(4, 50), columns, rng.choice([0, 1]))
    if rng.random() < 0.3:
        X = X.round()
    if rng.random() < 0.3:
        X, signs = np.tile(X, (2, 1)), np.tile(signs, 2)
    if rng.random() < 0.5:
        X = X * 10.0 ** rng.integers(-3, 6, columns)
    X = X + rng.choice([0, 1e3, 1e6]) * np.minimum(X.std(axis=0), 1)
    C = 10.0 ** rng.integers(-6, 11)
    fit = svm.fit(X, signs, C)
    objective = hinge_objective(X, signs, C, fit.coef, fit.intercept)
    assert objective <= svm_by_clarabel(X, signs, C) * (1 + 1e-6)
    assert fit.objective == pytest.approx(objective)


@given(generators)
def test_the_multipliers_prove_the_answer(rng):
    X, signs = two_clouds(
        rng, rng.choice([20, 5000]), rng.integers(1, 8), rng.choice([0, 1])
    )
    C = 10.0 ** rng.integers(-6, 6)
    assert_certified(X, signs, C, svm.fit(X, signs, C))


@pytest.mark.parametrize("noise", [0, 2])
def test_a_large_table_fits_in_little_memory(noise):
    X, signs = two_clouds(np.random.default_rng(0), 100_000, 20, noise)
    tracemalloc.start()
    fit = svm.fit(X, signs)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 200e6
    assert_certified(X, signs, 1, fit)


def exact_gap(X, signs, C, fit):
    """Work out P − D from the chapter's formulas, in rational arithmetic."""
    X, signs, w, b, alpha = (
        np.vectorize(Fraction, [object])(np.asarray(one, float))
        for one in (X, signs, fit.coef, fit.intercept, fit.multipliers)
    )
    v, hinges = (alpha * signs) @ X, np.maximum(0, 1 - signs * (X @ w + b))
    return float(w @ w / 2 + Fraction(C) * hinges.sum() - alpha.sum() + v @ v / 2)


@pytest.mark.parametrize("unit, C", [(1e9, 1e6), (1e12, 1), (1e12, 1e6), (1e14, 1e6)])
@pytest.mark.parametrize("seed", range(5))
def test_the_gap_is_exact_or_the_fit_is_refused(unit, C, seed):
    X, signs = two_clouds(np.random.default_rng(seed), 40, 3, 2)
    X[:, 0] *= unit
    try:
        fit = svm.fit(X, signs, C)
    except ValueError as error:
        assert unit * C > 1e15 and "similar sizes" in str(error)
    else:
        exact = exact_gap(X, signs, C, fit)
        assert fit.gap == pytest.approx(exact, abs=1e-10 * fit.objective)
        assert exact <= 1e-6 * fit.objective


def test_the_gap_of_any_weights_and_multipliers_is_p_minus_d():
    z, w, alpha = np.array([-1.0, 3]), 0.2, np.array([0.25, 0.25])
    P, D = w**2 / 2 + 2 * (1.2 + 0.4), 0.5 - 0.5**2 / 2
    gap = svm.duality_gap(1 - z * w, alpha, 2, np.array([w - alpha @ z]))
    assert gap == pytest.approx(P - D)


def test_a_solver_that_errs_is_caught_by_the_certificate(monkeypatch):
    def off_target(problem):
        point = solve(problem)
        return replace(
            point, v=1.05 * point.v, residuals=1 - 1.05 * problem.A @ point.v
        )

    solve = reduction.minimise
    monkeypatch.setattr(reduction, "minimise", off_target)
    with pytest.raises(ValueError, match="prove this fit"):
        svm.fit(PETALS, IRIS.species)


def test_one_positive_among_thousands():
    X = np.random.default_rng(0).normal(size=(20_000, 2))
    signs = np.where(X[:, 0] == X[:, 0].max(), 1, -1)
    assert_certified(X, signs, 1e3, svm.fit(X, signs, 1e3))


def test_useless_features_give_the_larger_class():
    fit = svm.fit([1, 1, 1], ["a", "b", "b"])
    assert fit.margin == math.inf and fit.predict([0]).tolist() == ["b"]


def test_impossible_requests_say_what_to_do():
    with pytest.raises(ValueError, match=r"not linearly separable.*finite C"):
        svm.fit([0, 1, 2], [0, 1, 0], math.inf)
    for C in 0, -1, math.nan:
        with pytest.raises(ValueError, match=r"C must be positive.*small C"):
            svm.fit([0, 1], [0, 1], C)
