"""Each solver beside the fastest rival that reaches the same objective."""

import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from statistics import geometric_mean
from typing import Any

import numpy as np
import statsmodels.api as sm
from sklearn import linear_model as sk
from sklearn.svm import SVC, LinearSVC

from benchmarks import problems
from benchmarks.timing import best_times, header, row
from helpers import logistic, perceptron, regression, svm
from helpers.inputs import Array
from helpers.linear import LinearFit

SHAPES = [(n, d) for n in (100, 10_000, 100_000) for d in (2, 20)] + [(100, 2000)]
SAME = 1e-6  # relative difference in the objective
PENALTIES = np.logspace(-2, 4, 50)

Call = Callable[[], Any]
# Each rival's settings, loosest first. The first that is accurate enough is timed.
Rivals = dict[str, list[Call]]


@dataclass(frozen=True)
class Contest:
    ours: Call
    rivals: Rivals
    objective: Callable[[Array], float]  # of the weights, with the intercept last


def weights_of(fit: Any) -> Array:
    if isinstance(fit, list):
        return np.array([weights_of(one) for one in fit])
    if hasattr(fit, "params"):
        return fit.params
    if hasattr(fit, "coef_"):
        return np.append(fit.coef_, fit.intercept_)
    return np.append(fit.coef, fit.intercept)


def with_ones(X: Array) -> Array:
    return np.column_stack([X, np.ones(len(X))])


def squares(X: Array, y: Array, penalty: Any) -> Callable[[Array], float]:
    return lambda w: (
        np.sum((w @ with_ones(X).T - y) ** 2)
        + np.sum(penalty * (w[..., :-1] ** 2).sum(-1))
    )


def least_squares(X: Array, y: Array) -> Contest:
    rivals: Rivals = {
        "LinearRegression": [partial(sk.LinearRegression().fit, X, y)],
        "OLS": [lambda: sm.OLS(y, with_ones(X)).fit()],
    }
    return Contest(partial(regression.least_squares, X, y), rivals, squares(X, y, 0))


def ridge(X: Array, y: Array) -> Contest:
    rivals: Rivals = {"Ridge": [partial(sk.Ridge(1.0).fit, X, y)]}
    return Contest(partial(regression.ridge, X, y, 1.0), rivals, squares(X, y, 1))


def ridge_path(X: Array, y: Array) -> Contest:
    def at_once() -> Any:
        fit = sk.Ridge(PENALTIES, solver="svd").fit(X, np.tile(y[:, None], 50))
        return [LinearFit(*pair, None) for pair in zip(fit.coef_, fit.intercept_)]

    rivals: Rivals = {
        "a loop over Ridge": [lambda: [sk.Ridge(a).fit(X, y) for a in PENALTIES]],
        "Ridge, 50 targets": [at_once],
    }
    ours = partial(regression.ridge_path, X, y, PENALTIES)
    return Contest(ours, rivals, squares(X, y, PENALTIES))


def least_absolute(X: Array, y: Array) -> Contest:
    rivals: Rivals = {}
    if len(X) > X.shape[1]:
        rivals["QuantReg"] = [
            lambda tol=tol: sm.QuantReg(y, with_ones(X)).fit(p_tol=tol)  # type: ignore[misc]
            for tol in (1e-3, 1e-4, 1e-5, 1e-6, 1e-8)
        ]
    if len(X) <= 1000:  # beyond this it only lengthens the run
        rivals["QuantileRegressor"] = [partial(sk.QuantileRegressor(alpha=0).fit, X, y)]
    ours = partial(regression.least_absolute, X, y)
    return Contest(ours, rivals, lambda w: abs(with_ones(X) @ w - y).sum())


def perceptrons(X: Array, y: Array) -> Contest:
    """Both make the same passes, and the objective is the distance between answers."""
    trial = perceptron.train(X, y, max_corrections=max(20_000, len(X)))
    ends = np.flatnonzero(np.diff(trial.rows) <= 0) + 1
    passes = len(ends) + 2 * trial.converged  # the last one only confirms
    cap = trial.corrections if trial.converged else int(ends[-1])
    rival = sk.Perceptron(shuffle=False, tol=None, max_iter=passes)
    return Contest(
        partial(perceptron.train, X, y, max_corrections=cap),
        {"Perceptron": [partial(rival.fit, X, y)]},
        lambda w: 1 + abs(w - trial.path[cap]).max(),
    )


def support_vectors(X: Array, y: Array, C: float = 1.0) -> Contest:
    linear = partial(LinearSVC, C=C, loss="hinge", max_iter=10**7 // len(X) * 100)
    rivals: Rivals = {
        # It penalises the intercept, less so when the constant feature is large.
        "LinearSVC": [
            partial(linear(tol=tol, intercept_scaling=scale).fit, X, y)
            for tol, scale in [(1e-2, 1), (1e-3, 3), (1e-4, 10)]
        ]
    }
    if len(X) <= 10_000 or (y * svm.fit(X, y).scores(X) > 0).all():  # else too slow
        full = partial(SVC, kernel="linear", C=C, max_iter=10**7)
        rivals["SVC"] = [partial(full(tol=t).fit, X, y) for t in (1e-3, 1e-5, 1e-7)]

    def objective(w: Array) -> float:
        return w[:-1] @ w[:-1] / 2 + C * np.maximum(0, 1 - y * (with_ones(X) @ w)).sum()

    return Contest(partial(svm.fit, X, y, C), rivals, objective)


def logistic_regression(X: Array, y: Array) -> Contest:
    solvers = ["lbfgs", "newton-cg"] + ["newton-cholesky"] * (X.shape[1] < 100)
    rivals: Rivals = {
        name: [
            partial(sk.LogisticRegression(solver=name, tol=tol).fit, X, y)
            for tol in (1e-3, 1e-4, 1e-6, 1e-8)
        ]
        for name in solvers
    }

    def objective(w: Array) -> float:
        return w[:-1] @ w[:-1] / 2 + np.logaddexp(0, -y * (with_ones(X) @ w)).sum()

    return Contest(partial(logistic.fit, X, y), rivals, objective)


CONTESTS: list[tuple[str, Callable[..., Contest], Callable[..., problems.Pair]]] = [
    ("least squares", least_squares, problems.heavy_tailed),
    ("ridge", ridge, problems.heavy_tailed),
    ("ridge path", ridge_path, problems.heavy_tailed),
    ("least absolute", least_absolute, problems.heavy_tailed),
    ("perceptron, separable", perceptrons, problems.separated),
    ("perceptron, overlapping", perceptrons, problems.overlapping),
    ("SVM, overlapping", support_vectors, problems.overlapping),
    ("SVM, separable", support_vectors, problems.separated),
    ("logistic", logistic_regression, problems.overlapping),
]


def results(contest: Contest) -> Iterator[tuple[bool, float, float, str]]:
    """For each rival: whether it fell short, the ratio, our seconds, and its name."""
    reached = contest.objective(weights_of(contest.ours()))
    allowed = SAME * max(reached, 1e-3)  # an exact fit has an objective of zero
    for name, ladder in contest.rivals.items():
        for call in ladder:
            excess = contest.objective(weights_of(call())) - reached
            assert excess >= -allowed, f"{name} found a better answer than ours"
            if excess <= allowed:
                break
        ours, theirs = best_times(contest.ours, call)
        short = bool(excess > allowed)
        yield short, theirs / ours, ours, name + ", short of our accuracy" * short


def run(rng: np.random.Generator) -> None:
    warnings.simplefilter("ignore")  # the rivals' loose settings do not converge
    header("Solver", "Shape", "Ours, ms", "Ratio", "Best rival", "Other rivals")

    def report(name: str, shape: tuple[int, int], contest: Contest) -> float:
        (_, ratio, seconds, rival), *others = sorted(results(contest))
        rest = "; ".join(f"{other[3]} {other[1]:.3g}" for other in others)
        row(name, "{:,} × {:,}".format(*shape), 1000 * seconds, ratio, rival, rest)
        return ratio

    # One small, one middling and one large shape that nothing can have been tuned to.
    drawn = [
        (int(least * 5 ** rng.random()), int(rng.integers(3, 60)))
        for least in (200, 1000, 12_000)
    ]
    for name, contest, data in CONTESTS:
        for kind, shapes in ("fixed", SHAPES), ("drawn", drawn):
            ratios = [report(name, one, contest(*data(rng, *one))) for one in shapes]
            mean = geometric_mean(ratios)
            row(f"**{name}**", f"geometric mean, {kind} shapes", "", mean, "", "")
    for data in problems.overlapping, problems.separated:
        X, y = data(rng, 100, 2)
        for C in 1e-3, 1e3:
            report(
                f"SVM, {data.__name__}, C = {C:g}", (100, 2), support_vectors(X, y, C)
            )
