import copy
import math

import autograd
import autograd.numpy as anp
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from numpy.testing import assert_allclose

from helpers.autodiff import dispatch, grad, hessian, rules, tape
from tests.oracles import generators

M = np.arange(6.0).reshape(2, 3) / 5
CALCULATIONS = {
    "add": lambda x: x[:3] + x[3:, None] + 1,
    "subtract": lambda x: 2 - x[0] - x - [1, 2, 3, 4, 5, 6],
    "multiply": lambda x: M * x[:3] * x[3:5, None] * np.float64(2),
    "divide": lambda x: 1 / x + x[::-1] / x[0] / 3,
    "power": lambda x: (
        x ** x[0] + 2**x + x**-2 + x**0.5 + (-x) ** 3 + x ** np.arange(6)
    ),
    "matmul": lambda x: M @ x[:3] + x[:2] @ M @ x.reshape(3, 2) + x @ x,
    "batched matmul": lambda x: x.reshape(3, 1, 2) @ x.reshape(2, 3) @ x[:3],
    "maximum": lambda x: np.maximum(x, 1) + np.maximum(x[0], x) + max(x),
    "logaddexp": lambda x: np.logaddexp(0, x) + np.logaddexp(x, x[::-1] * 2),
    "negative": lambda x: -(+x),
    "absolute": lambda x: abs(x - 1) + np.abs(1.1 - x),
    "exp": np.exp,
    "log": np.log,
    "sqrt": np.sqrt,
    "sin": np.sin,
    "cos": np.cos,
    "tanh": np.tanh,
    "sum": lambda x: x.reshape(2, 3).sum(-1, keepdims=True) + np.sum(x) + sum(x),
    "mean": lambda x: np.mean(x.reshape(2, 3), axis=0) * x.mean(),
    "reshape": lambda x: np.reshape(x, (3, 2)) * M.T,
    "transpose": lambda x: np.transpose(x.reshape(1, 2, 3), (2, 0, 1)).T * x[:3],
    "broadcast_to": lambda x: np.broadcast_to(x[:3], (2, 3)) * M,
    "stack": lambda x: np.stack([x[:2], x[2:4] ** 2, [1, 2]], axis=-1) * M,
    "indexing": lambda x: x[[0, 0, 5]] * x[x > 1].sum() + x.reshape(2, 3)[1, ...],
    "two indices": lambda x: (
        x.reshape(2, 3)[1, ::2] * x.reshape(2, 3)[:, 2] + x.reshape(2, 3)[1, (0, 0)]
    ),
    "branches": lambda x: sum(a * b if a > b else b / a for a, b in x.reshape(3, 2)),
}


def differences(f, x, h=1e-6):
    return np.array([(f(x + e) - f(x - e)) / (2 * h) for e in h * np.eye(len(x))])


def check_to_second_order(calculation, x):
    def f(x):
        return np.sum(np.sin(calculation(x) / 7))

    assert_allclose(grad(f)(x), differences(f, x), rtol=1e-6, atol=1e-7)
    assert_allclose(hessian(f)(x), differences(grad(f), x), rtol=1e-6, atol=1e-7)


@pytest.mark.parametrize("name", CALCULATIONS)
@pytest.mark.parametrize("seed", range(3))
def test_a_rule_agrees_with_finite_differences(name, seed):
    x = np.random.default_rng(seed).uniform(0.5, 1.5, 6)
    check_to_second_order(CALCULATIONS[name], x)


def test_every_rule_is_checked():
    assert set(dispatch.NUMPY) <= set(CALCULATIONS)


@pytest.mark.parametrize(
    "slope",
    [lambda a: 1.001 * np.cos(a), lambda a: np.cos(tape.plain(a))],
    ids=["wrong at first order", "wrong only at second order"],
)
def test_the_check_catches_a_planted_wrong_rule(slope):
    rule = tape.unary(lambda a: (np.sin(a), lambda g: g * slope(a)))
    x = np.linspace(0.5, 1.5, 6)
    check_to_second_order(
        lambda x: rules.sin(x) if type(x) is tape.Traced else np.sin(x), x
    )
    with pytest.raises(AssertionError):
        check_to_second_order(
            lambda x: rule(x) if type(x) is tape.Traced else np.sin(x), x
        )


@given(generators)
def test_a_logistic_loss_agrees_with_autograd(rng):
    X, y, w = rng.normal(size=(20, 3)), rng.choice([-1, 1], 20), rng.normal(size=3)

    def loss(lib):
        return lambda w: lib.mean(lib.logaddexp(0, -y * (X @ w))) + w @ w

    assert_allclose(grad(loss(np))(w), autograd.grad(loss(anp))(w), atol=1e-13)
    assert_allclose(hessian(loss(np))(w), autograd.hessian(loss(anp))(w), atol=1e-13)


@pytest.mark.parametrize(
    "f, x, expected",
    [
        (lambda x: sum(x * k for k in range(3000)), 1, 4498500),
        (lambda x: (lambda u: u * u + u)(x * x), 3, 114),
        (lambda x: 3 * x**0 + 2 * x**1 + x**2, 0, 2),
        (grad(lambda x: 3 * x**0.0 + 2 * x**1.0 + x**2.0), 0, 2),
        (lambda x: 0**x, 2, 0),
        (lambda x: x**-1, 2, -0.25),
        (lambda x: 7, [1, 2], [0, 0]),
        (lambda x: x, 5, 1),
        (lambda x: np.maximum(x, x), 1, 1),
        (lambda x: np.logaddexp(0, x), 1000, 1),
        (lambda x: copy.deepcopy(x) * x, 3, 6),
        (lambda x: np.sum(pd.Series([2, 3]) * x), [1, 1], [2, 3]),
        (lambda x: np.sum(x ** np.array([0, 2], np.uint8)), 3, 6),
        (grad(grad(grad(np.sin))), 0.5, math.sin(0.5)),
        (lambda x: hessian(lambda w: w[0] ** 3 * w[1])(x)[0, 0], [2, 5], [30, 12]),
        # An engine that confuses levels gives 2 for the first of these.
        (lambda x: x * grad(lambda y: x + y)(1), 1, 1),
        (lambda x: x * grad(lambda y: x * y)(x), 3, 6),
        (lambda x: grad(lambda y: x * x)(x), 3, 0),
        (lambda n: grad(lambda x: x**n)(2), 0, 0.5),
    ],
)
def test_closed_forms(f, x, expected):
    gradient = grad(f)
    for _ in range(2):
        assert_allclose(gradient(x), expected, rtol=1e-13)


def test_a_chain_of_100_000_operations():
    def f(x):
        for _ in range(100_000):
            x *= 1.00001
        return x

    assert grad(f)(1) == pytest.approx(1.00001**100_000)


def test_a_loop_over_100_000_entries():
    x = np.arange(100_000)
    assert_allclose(grad(lambda x: sum(one * one for one in x))(x), 2 * x)


def test_arrays_that_change_after_use_do_not_change_the_gradient():
    def f(x):
        scale, index, total = np.zeros(2), np.zeros(1, int), 0
        for k in range(2):
            scale[:], index[:] = k + 1, k
            total = total + (scale * x)[index].sum()
        return total

    assert grad(f)([1, 1]).tolist() == [1, 2]


def add_in_place(array, x):
    array += x
    return array.sum()


def assign(array, x):
    array[:] = x
    return array.sum()


@pytest.mark.parametrize(
    "f, advice",
    [
        (lambda x: math.exp(x[0]), r"np\.exp"),
        (lambda x: float(x[0]), "Use x itself"),
        (lambda x: x[0].item(), "Use x itself"),
        (lambda x: np.array([x[0], x[1]]).sum(), r"np\.stack"),
        (lambda x: np.asarray(x).sum(), "Use x itself"),
        (lambda x: np.arctan(x[0]), "arctan .* arithmetic"),
        (np.linalg.norm, r"np\.sqrt"),
        (lambda x: np.dot(x, x), "a @ b"),
        (lambda x: M.T.dot(x).sum(), "plain array"),
        (lambda x: x.max(), "Python's max"),
        (lambda x: x.flatten().sum(), "reshape"),
        (lambda x: x[0] % 2, "%"),
        (lambda x: x * 2, r"shape \(2,\).*sum"),
        (lambda x: [x[0]], "single number"),
        (lambda x: x[0] > 0, "single number"),
        (lambda x: None, "returned None"),
        (lambda x: x[0] * 1j, "real"),
        (lambda x: add_in_place(x * 2, x), r"a = a \+ b"),
        (lambda x: add_in_place(np.zeros(2), x), r"a = a \+ b"),
        (lambda x: assign(np.zeros(2), x), r"np\.stack"),
        (lambda x: assign(x, 0), r"np\.stack"),
    ],
)
def test_what_cannot_be_differentiated_says_what_to_write(f, advice):
    with pytest.raises(TypeError, match=advice):
        grad(f)([1.0, 2.0])


def test_a_value_that_escapes_an_inner_call_is_refused():
    def f(x):
        kept = []
        grad(lambda y: kept.append(x * y) or y)(2.0)
        return kept[0]

    with pytest.raises(TypeError, match="finished call"):
        grad(f)(1.0)
