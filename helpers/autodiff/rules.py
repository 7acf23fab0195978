"""Each operation beside its derivative.

A rule returns its result and, for each operand, a pullback: a function from the slope
g at the result to the slope at that operand. The rules use only operations that have
rules, so a derivative can itself be differentiated.
"""

import math
from typing import Any

import numpy as np
from numpy.lib.array_utils import normalize_axis_tuple

from helpers.autodiff.tape import binary, elementwise, plain, sum_to, unary


@elementwise
def add(a: Any, b: Any) -> Any:
    return a + b, lambda g: g, lambda g: g


@elementwise
def subtract(a: Any, b: Any) -> Any:
    return a - b, lambda g: g, lambda g: -g


@elementwise
def multiply(a: Any, b: Any) -> Any:
    return a * b, lambda g: g * b, lambda g: g * a


@elementwise
def divide(a: Any, b: Any) -> Any:
    ratio = a / b
    return ratio, lambda g: g / b, lambda g: -g * ratio / b


@elementwise
def power(a: Any, b: Any) -> Any:
    result = a**b

    def to_base(g: Any) -> Any:
        if type(b) is int and b:
            return g * b * a ** (b - 1)
        return g * b * a ** (b - 1 + ((a == 0) & (b == 0)))  # 0 · 0⁻¹ would be NaN

    return result, to_base, lambda g: g * result * np.log(a + (a == 0))


@elementwise
def maximum(a: Any, b: Any) -> Any:
    share = (1 + np.sign(plain(a) - plain(b))) / 2
    return np.maximum(a, b), lambda g: g * share, lambda g: g * (1 - share)


@elementwise
def logaddexp(a: Any, b: Any) -> Any:
    total = np.logaddexp(a, b)
    return total, lambda g: g * np.exp(a - total), lambda g: g * np.exp(b - total)


@binary
def matmul(a: Any, b: Any) -> Any:
    product = a @ b
    # Treat a vector on the left as a row, and one on the right as a column.
    A = a if a.ndim > 1 else a.reshape(1, -1)
    B = b if b.ndim > 1 else b.reshape(-1, 1)
    shape = *np.broadcast_shapes(A.shape[:-2], B.shape[:-2]), A.shape[-2], B.shape[-1]
    return (
        product,
        lambda g: sum_to(g.reshape(shape) @ B.mT, A.shape).reshape(a.shape),
        lambda g: sum_to(A.mT @ g.reshape(shape), B.shape).reshape(b.shape),
    )


@unary
def negative(a: Any) -> Any:
    return -a, lambda g: -g


@unary
def exp(a: Any) -> Any:
    result = np.exp(a)
    return result, lambda g: g * result


@unary
def log(a: Any) -> Any:
    return np.log(a), lambda g: g / a


@unary
def sqrt(a: Any) -> Any:
    root = np.sqrt(a)
    return root, lambda g: g / (2 * root)


@unary
def sin(a: Any) -> Any:
    return np.sin(a), lambda g: g * np.cos(a)


@unary
def cos(a: Any) -> Any:
    return np.cos(a), lambda g: -g * np.sin(a)


@unary
def tanh(a: Any) -> Any:
    result = np.tanh(a)
    return result, lambda g: g * (1 - result * result)


@unary
def absolute(a: Any) -> Any:
    return abs(a), lambda g: g * np.sign(plain(a))


@unary
def total(a: Any, axis: Any = None, *, keepdims: bool = False) -> Any:
    axes = range(a.ndim) if axis is None else normalize_axis_tuple(axis, a.ndim)
    kept = [1 if number in axes else size for number, size in enumerate(a.shape)]
    result = a.sum(axis, keepdims=keepdims)
    return result, lambda g: np.broadcast_to(g.reshape(kept), a.shape)


def mean(a: Any, axis: Any = None, *, keepdims: bool = False) -> Any:
    sums = total(a, axis, keepdims=keepdims)
    return sums / (math.prod(a.shape) // math.prod(sums.shape))


@unary
def broadcast_to(a: Any, shape: Any) -> Any:
    return np.broadcast_to(a, shape), lambda g: sum_to(g, a.shape)


@unary
def reshape(a: Any, *shape: Any) -> Any:
    return a.reshape(*shape), lambda g: g.reshape(a.shape)


@unary
def transpose(a: Any, axes: Any = None) -> Any:
    undo = None if axes is None else np.argsort(normalize_axis_tuple(axes, a.ndim))
    return np.transpose(a, axes), lambda g: np.transpose(g, undo)
