"""Data frames as people have them, against other libraries on a cleaned copy."""

import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from numpy.testing import assert_allclose
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge

from helpers import datasets, logistic, perceptron, regression, separation, svm
from tests.oracles import generators, least_absolute_loss, svm_by_clarabel

FITS = [
    regression.least_squares,
    regression.least_absolute,
    lambda X, y: regression.ridge(X, y, 1),
    perceptron.train,
    svm.fit,
    logistic.fit,
]


def households(rng, size, kind=float):
    """Return a table that says things twice, a copy that says them once, and targets.

    Merging a proportional pair into one column, as long as both, keeps any penalty.
    """
    amount, years = rng.lognormal(0, 1, 200), rng.uniform(20, 70, 200)
    region = pd.get_dummies(rng.choice(["east", "north", "west"], 200))
    noise = pd.DataFrame(rng.normal(size=(200, rng.choice([1, 25])))).add_prefix("n")
    score = amount + region.east - years / 20 + noise.n0 + rng.normal(size=200)
    pairs = pd.DataFrame({"won": amount * size, "years": years}, dtype=kind)
    merged = pairs.astype(float) * np.hypot(1, [1e-3, 12])
    pairs = pairs.assign(thousands=pairs.won / 1000, months=pairs.years * 12)
    rows = rng.permutation(200)
    X = pd.concat([pairs, region, noise], axis=1).sample(
        frac=1, axis=1, random_state=rng
    )
    clean = pd.concat([merged, region, noise], axis=1).to_numpy(float)
    return X.loc[rows], clean[rows], score.loc[rows]


def standardised(A):
    return (A - A.mean(axis=0)) / A.std(axis=0)


@pytest.mark.filterwarnings("ignore:.*ll-conditioned")
@given(generators)
def test_regressions_fit_as_if_nothing_were_repeated(rng):
    kind, digits = [(float, 1e-8), ("float32", 1e-5)][rng.integers(2)]
    X, clean, y = households(rng, rng.choice([1, 1e6, 1e12]), kind)
    Z = standardised(clean)
    squares = regression.least_squares(X, y)
    assert_allclose(
        squares.predict(X), LinearRegression().fit(Z, y).predict(Z), 0, digits
    )
    weights = dict(zip(X, squares.coef))
    assert weights["months"] == pytest.approx(12 * weights["years"], rel=100 * digits)
    loss = abs(regression.least_absolute(X, y).predict(X) - y).sum()
    assert loss == pytest.approx(least_absolute_loss(Z, y.to_numpy()), rel=digits)
    theirs = Ridge(3, solver="cholesky").fit(clean, y).predict(clean)
    assert_allclose(regression.ridge(X, y, 3).predict(X), theirs, 0, 100 * digits)


@pytest.mark.filterwarnings("ignore:::sklearn", "ignore:::scipy")
@given(generators)
def test_classifiers_fit_as_if_nothing_were_repeated(rng):
    size, kind = [(1, "float32"), (1e6, float), (1e12, float)][rng.integers(3)]
    X, clean, score = households(rng, size, kind)
    y = (score > score.median()).map({False: "low", True: "top"})
    signs = np.where(y == "top", 1, -1)
    assert svm.fit(X, y).objective == pytest.approx(
        svm_by_clarabel(clean, signs, 1), 1e-5
    )
    # Past a million, the amount's weight is too small for the penalty to notice.
    clean[:, 0] *= min(1, 1e4 / size)
    theirs = LogisticRegression(solver="newton-cholesky", tol=1e-12).fit(clean, y)
    assert_allclose(
        logistic.fit(X, y).probability(X), theirs.predict_proba(clean)[:, 1], 0, 1e-5
    )


@pytest.mark.parametrize(
    "wrap", [np.asarray, pd.DataFrame, lambda A: list(map(list, A))]
)
def test_celsius_and_fahrenheit_in_float32_are_one_column(wrap):
    rng = np.random.default_rng(0)
    c = rng.normal(20, 8, 200).astype("f4")
    X, y = wrap(np.c_[c, c * 1.8 + 32]), c + rng.normal(size=200)
    split = np.array([1, 1.8]) / (1 + 1.8**2)
    slope = np.polyfit(c.astype(float), y, 1)[0]
    assert_allclose(regression.least_squares(X, y).coef, slope * split, rtol=1e-5)
    for coef in (
        regression.least_absolute(X, y).coef,
        logistic.fit(X, y > 20, math.inf).coef,
    ):
        assert coef[1] == pytest.approx(1.8 * coef[0], rel=1e-5)


def test_float32_rounding_separates_nothing():
    c = np.float32([10.1, 20.3, 30.7])
    assert not separation.is_separable(np.c_[c, c * 1.8 + 32], [0, 1, 0])


def test_whole_numbers_in_float32_keep_their_small_differences():
    year = np.arange(2018, 2023, dtype="f4")
    fit = regression.least_squares(np.c_[year, year**2], (year - 2020) ** 2)
    assert_allclose(fit.coef, [-4040, 1], rtol=1e-7)


@pytest.mark.parametrize(
    "use", [*FITS, perceptron.mistake_bound, separation.is_separable]
)
@pytest.mark.parametrize("index", [[3, 2, 1, 0], [10, 11, 12, 13]])
def test_rows_that_could_be_paired_in_two_ways_are_refused(use, index):
    with pytest.raises(ValueError, match=r"different indexes.*\.loc\[X\.index\]"):
        use(pd.DataFrame({"x": [1, 2, 3, 4]}), pd.Series([0, 0, 1, 1], index))


def test_the_advice_on_indexes_gives_the_published_line():
    engel = datasets.engel()
    X, y = engel[["income"]], engel.food.sample(frac=1, random_state=0)
    assert regression.least_squares(X, y.loc[X.index]).coef == pytest.approx(0.4851784)
    with pytest.raises(ValueError, match="y and weights have different indexes"):
        regression.least_squares(X, engel.food, weights=y)
    with pytest.raises(ValueError, match="order of columns"):
        start = pd.Series({"food": 1, "income": 2, "b": 3})
        perceptron.train(engel, engel.food > 500, start=start)


@pytest.mark.parametrize("fit", FITS)
@pytest.mark.parametrize("columns", ["hours", ["hours"], ["sleep", "hours"]])
def test_one_row_of_a_table_gets_one_answer(fit, columns):
    table = pd.DataFrame({"hours": [1, 2, 5, 7], "sleep": [8, 6, 7, 4], "who": "me"})
    model = fit(table[columns], [0, 0, 1, 1])
    expected = model.scores(table[columns].to_numpy())
    assert_allclose(model.scores(table.iloc[2]), expected[2:3], strict=True)
    assert_allclose(model.scores(table), expected)
