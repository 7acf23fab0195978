import math

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given, settings
from numpy.testing import assert_allclose
from scipy.optimize import linprog
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from helpers import logistic
from tests.oracles import generators, two_clouds, with_ones


@given(generators)
def test_a_penalised_fit_is_scikit_learns(rng):
    X, y = two_clouds(
        rng, *rng.choice([(40, 1), (40, 60), (9000, 3)]), rng.choice([0, 2])
    )
    C = 10.0 ** rng.integers(-3, 3)
    theirs = LogisticRegression(C=C, solver="newton-cholesky", tol=1e-13).fit(X, y)
    fit = logistic.fit(X, y, C)
    assert_allclose(fit.coef, theirs.coef_[0], rtol=1e-6, atol=1e-7)
    assert_allclose(fit.probability(X), theirs.predict_proba(X)[:, 1], atol=1e-7)


def test_with_no_penalty_it_is_statsmodels_whatever_the_units():
    data = sm.datasets.spector.load_pandas()
    theirs = sm.Logit(data.endog, with_ones(data.exog)).fit(disp=0).params
    units = np.array([1e-12, 1, 1e12])
    fit = logistic.fit((data.exog + 1e5) * units, data.endog, math.inf)
    assert_allclose(fit.coef * units, theirs.iloc[:-1], rtol=1e-7)


@settings(max_examples=200)
@given(generators)
def test_the_gradient_vanishes_on_awkward_data(rng):
    columns = rng.choice([1, 3, 40])
    X, signs = two_clouds(rng, 30, columns, rng.choice([0, 2]))
    X, C = X * 10.0 ** rng.integers(-4, 7, columns), 10.0 ** rng.integers(-6, 11)
    fit = logistic.fit(X, signs, C)
    pulls = C * signs * expit(-signs * fit.scores(X))
    imbalance = np.append(fit.coef, 0) - pulls @ with_ones(X)
    assert (abs(imbalance) <= 1e-5 * (abs(pulls) @ abs(with_ones(X)))).all()


@settings(max_examples=200)
@given(generators)
def test_it_refuses_exactly_when_no_minimiser_exists(rng):
    X, signs = two_clouds(rng, rng.integers(4, 30), rng.integers(1, 4), 1)
    X = X.round()  # so that classes often share only their boundary
    z = signs[:, None] * with_ones(X)
    # A minimiser exists exactly when positive pulls can balance.
    if linprog(np.zeros(len(z)), A_eq=z.T, b_eq=0 * z[0], bounds=(1, None)).success:
        fit = logistic.fit(X, signs, math.inf)
        assert_allclose(expit(-signs * fit.scores(X)) @ z, 0, atol=1e-6)
    else:
        with pytest.raises(ValueError, match=r"no finite minimiser.*finite C"):
            logistic.fit(X, signs, math.inf)


def test_bad_requests_are_named():
    with pytest.raises(ValueError, match="separable"):
        logistic.fit([1, 2, 3, 4], [0, 0, 1, 1], math.inf)
    with pytest.raises(ValueError, match="C must be positive"):
        logistic.fit([1, 2], [0, 1], 0)
