import tracemalloc

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given
from numpy.testing import assert_allclose
from sklearn.linear_model import LinearRegression, Ridge

from helpers import datasets
from helpers._numerics import interior_point
from helpers.regression import least_absolute, least_squares, ridge, ridge_path
from tests.oracles import exact_ridge, generators, least_absolute_loss, with_ones


def parameters(fit):
    return np.append(fit.coef, fit.intercept)


def noisy_data(rng, rows=30, columns=4):
    X = rng.normal(size=(rows, columns))
    return X, X @ rng.normal(size=columns) + rng.standard_t(3, rows)


def test_engel_gives_the_published_lines():
    engel = datasets.engel()
    absolute = least_absolute(engel.income, engel.food)
    squares = least_squares(engel.income, engel.food)
    assert_allclose(parameters(absolute), [0.5601806, 81.48225], rtol=2e-7)
    assert_allclose(parameters(squares), [0.4851784, 147.4754], rtol=2e-7)


def test_stack_loss_gives_the_published_plane_through_four_days():
    X = datasets.stack_loss()
    y = X.pop("stack_loss")
    fit = least_absolute(X, y)
    published = [0.83188406, 0.57391304, -0.06086957, -39.68985507]
    assert_allclose(parameters(fit), published, atol=1e-8)
    errors = abs(fit.predict(X) - y)
    assert errors.sum() == pytest.approx(42.08116, abs=1e-5)
    assert list(np.flatnonzero(errors < 1e-11) + 1) == [2, 8, 16, 18]


def test_longley_gives_the_certified_values():
    data = sm.datasets.longley.load_pandas()
    nist = [15.0618722713733, -0.358191792925910e-1, -2.02022980381683]
    nist += [-1.03322686717359, -0.511041056535807e-1, 1829.15146461355]
    fit = least_squares(data.exog, data.endog)
    assert_allclose(parameters(fit), [*nist, -3482258.63459582], rtol=1e-10)


@pytest.mark.parametrize("penalty", [0, 1e-9, 1, 1e20])
@pytest.mark.parametrize(
    "low, high, degree", [(0, 20, 5), (0, 1, 10), (-9, -3, 9), (1, 100, 10)]
)
def test_polynomials_keep_seven_digits(low, high, degree, penalty):
    x = np.linspace(low, high, 60)
    X, y = x[:, None] ** np.arange(1, degree + 1), np.sin(7 * x / (high - low))
    y += np.random.default_rng(0).normal(size=60) / 100
    assert_allclose(parameters(ridge(X, y, penalty)), exact_ridge(X, y, penalty), 1e-7)


@given(generators)
def test_ridge_keeps_its_digits_whatever_the_units_and_offsets(rng):
    X, y = noisy_data(rng)
    X = (X + 10.0 ** rng.integers(0, 10, 4)) * 10.0 ** rng.integers(-15, 15, 4)
    y, penalty = y * 10.0 ** rng.integers(-30, 30), rng.choice([0, 1e-8, 1, 1e8])
    assert_allclose(parameters(ridge(X, y, penalty)), exact_ridge(X, y, penalty), 1e-8)


@pytest.mark.parametrize("solver", [least_squares, least_absolute])
class TestBothLosses:
    def test_integer_timestamps(self, solver):
        fit = solver(1_700_000_000 + 60 * np.arange(6), [3, 5, 7, 9, 11, 13])
        assert_allclose(parameters(fit), [1 / 30, 3 - 1.7e9 / 30], rtol=1e-9)

    @given(rng=generators)
    def test_units_do_not_change_the_fit(self, solver, rng):
        X, y = noisy_data(rng)
        units, unit = 10.0 ** rng.integers(-40, 40, 4), 10.0 ** rng.integers(-40, 40)
        fit = solver(X * units, y * unit)
        assert_allclose(fit.coef * units / unit, solver(X, y).coef, rtol=1e-7)

    @given(rng=generators)
    def test_duplicates_share_a_weight_and_constants_get_none(self, solver, rng):
        X, y = noisy_data(rng, columns=3)
        X *= 10.0 ** rng.integers(-12, 12, 3)
        w = solver(X, y).coef
        fit = solver(np.column_stack([X, X[:, 0], np.full(30, 0.1)]), y)
        assert_allclose(fit.coef, [w[0] / 2, w[1], w[2], w[0] / 2, 0], rtol=1e-7)

    @given(rng=generators)
    def test_wide_data_get_the_shortest_exact_fit(self, solver, rng):
        X, y = noisy_data(rng, 6, 15)
        assert_allclose(solver(X, y).coef, LinearRegression().fit(X, y).coef_, 0, 1e-9)
        X *= 10.0 ** rng.integers(-8, 8, 15)
        assert_allclose(solver(X, y).predict(X), y, atol=1e-7)

    @pytest.mark.parametrize(
        "X, y", [([3], [5]), ([2, 2, 2], [4, 5, 6]), ([1, 2], [5, 5])]
    )
    def test_with_nothing_to_learn_the_fit_is_flat(self, solver, X, y):
        assert_allclose(parameters(solver(X, y)), [0, 5], atol=1e-9)

    def test_no_intercept(self, solver):
        assert_allclose(parameters(solver([1, 2], [3, 6], intercept=False)), [3, 0])
        assert not parameters(solver([0, 0], [3, 6], intercept=False)).any()

    def test_arguments_are_left_alone(self, solver):
        X, y = noisy_data(np.random.default_rng(0))
        X.flags.writeable = y.flags.writeable = False
        assert solver(X, y).predict(X).shape == y.shape


def test_celsius_and_kelvin_count_as_one_column():
    celsius = np.array([0.1, 0.7, 1.3, 2.2, 3.1])
    X, y = np.column_stack([celsius, celsius + 273.15]), [1, 2, 2, 4, 5]
    for fit in least_squares(X, y), ridge(X, y, 0), ridge(X, y, 1e-30):
        assert_allclose(fit.coef, [1.350210970464135 / 2] * 2, rtol=1e-8)
        assert fit.predict(X)[0] == pytest.approx(0.9367088607594937, rel=1e-8)


def test_a_row_of_weight_zero_is_ignored():
    fit = least_squares(range(5), [1, 3, 4, 8, 1e30], weights=[1, 2, 1, 1, 0])
    assert_allclose(parameters(fit), [57 / 26, 19 / 26], atol=1e-12)


@given(generators)
def test_weights_solve_the_weighted_normal_equations(rng):
    X, y = noisy_data(rng, 12, 2)
    weights, root = 10.0 ** rng.uniform(-8, 8, 12), rng.normal(size=(7, 12))
    for given_as, W in (weights, np.diag(weights)), (root.T @ root,) * 2:
        fit = least_squares(X, y, weights=given_as)
        assert_allclose(parameters(fit), exact_ridge(X, y, weights=W), rtol=1e-7)


def test_weights_that_are_blind_to_a_constant_still_give_the_slope():
    fit = least_squares([0, 1, 2], [1, 3, 5], weights=np.eye(3) - 1 / 3)
    assert_allclose(parameters(fit), [2, 1])


@pytest.mark.parametrize("shape", [(40, 3), (5, 30)])
@pytest.mark.parametrize("intercept", [True, False])
def test_the_ridge_path_is_scikit_learns(shape, intercept):
    X, y = noisy_data(np.random.default_rng(1), *shape)
    penalties = np.logspace(-3, 3, 7)
    for penalty, fit in zip(
        penalties, ridge_path(X, y, penalties, intercept=intercept)
    ):
        other = Ridge(penalty, fit_intercept=intercept).fit(X, y)
        assert_allclose(parameters(fit), [*other.coef_, other.intercept_], rtol=1e-8)


@given(generators)
def test_a_ridge_path_keeps_its_digits_whatever_the_units(rng):
    X, y = noisy_data(rng)
    X = X * 10.0 ** rng.uniform(0, rng.choice([1, 4, 12]), 4) + rng.choice([0, 1e3])
    penalties = [0, *10.0 ** rng.uniform(-6, 12, 2)]
    for penalty, fit in zip(penalties, ridge_path(X, y, penalties), strict=True):
        assert_allclose(parameters(fit), exact_ridge(X, y, penalty), rtol=1e-7)


def test_a_ridge_path_with_nothing_to_fit():
    assert ridge_path([1, 2, 3], [1, 2, 6], []) == []
    for fit in ridge_path([5, 5, 5], [1, 2, 6], [0, 1]):
        assert_allclose(parameters(fit), [0, 3])


@given(generators)
def test_least_absolute_reaches_the_linear_programmes_minimum(rng):
    X, y = noisy_data(rng, rng.integers(2, 80), rng.integers(1, 6))
    if rng.random() < 0.5:  # ties and many minimisers
        X, y = X.round(), y.round()
    loss = abs(least_absolute(X, y).predict(X) - y).sum()
    assert loss == pytest.approx(least_absolute_loss(X, y), rel=1e-9, abs=1e-9)


def test_least_absolute_picks_one_of_many_minimisers():
    X, y = [0, 0, 1, 1], [0, 1, 0, 1]
    assert abs(least_absolute(X, y).predict(X) - y).sum() == pytest.approx(2)


@pytest.mark.parametrize("outlier", [1e9, -1e15, 1e60])
@pytest.mark.parametrize("slope", [0, 2])
def test_an_enormous_outlier_costs_least_absolute_no_digits(outlier, slope):
    y = slope * np.arange(9.0) + 1
    y[3] = outlier
    assert_allclose(parameters(least_absolute(range(9), y)), [slope, 1], atol=1e-10)


def test_least_absolute_fits_a_large_table_in_little_memory():
    X, y = noisy_data(np.random.default_rng(2), 100_000, 20)
    tracemalloc.start()
    fit = least_absolute(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 200e6
    # Optimality: multipliers in [−1, 1] on the 21 exact rows balance all the signs.
    A, r = with_ones(X), fit.predict(X) - y
    exact = abs(r) < 1e-10
    assert abs(np.linalg.solve(A[exact].T, np.sign(r[~exact]) @ A[~exact])).max() <= 1


def test_an_unproved_answer_is_never_returned(monkeypatch):
    monkeypatch.setattr(interior_point, "MAX_STEPS", 3)
    with pytest.raises(ValueError, match="proving"):
        least_absolute(*noisy_data(np.random.default_rng(0)))


def test_predict_finds_columns_by_name():
    table = pd.DataFrame({"a": [0, 1, 0], "b": [0, 0, 1]})
    fit = least_squares(table, [0, 1, 2])
    assert_allclose(fit.predict(table[["b", "a"]]), [0, 1, 2], atol=1e-12)
    with pytest.raises(ValueError, match="needs the columns"):
        fit.predict(table.rename(columns={"a": "c"}))
    with pytest.raises(ValueError, match="2 features but X has 1"):
        fit.predict([1, 2])
