"""Gradients and Hessians, as functions."""

from collections.abc import Callable
from typing import Any

import numpy as np

from helpers.autodiff import dispatch
from helpers.autodiff.indexing import stack
from helpers.autodiff.tape import Traced, backward, plain, trace

Function = Callable[[Any], Any]

dispatch.install()


def grad(f: Function) -> Function:
    """Return the function that gives f's gradient, in the shape of its argument.

    >>> print(grad(lambda x: x**3)(2), grad(grad(lambda x: x**3))(1))
    12.0 6.0
    """
    return lambda x: value_and_grad(f, x)[1]


def hessian(f: Function) -> Function:
    """Return the function that gives f's second derivatives.

    >>> hessian(lambda w: w[0] ** 2 * w[1])([1, 3])
    array([[6., 2.],
           [2., 0.]])
    """
    return lambda x: grad_and_hessian(f, x)[1]


def value_and_grad(f: Function, x: Any) -> tuple[Any, Any]:
    """Return f(x) and its gradient, from one pass forward and one back."""
    head = trace(_argument(x))
    output = f(head)
    number = plain(output)
    if type(number) is not np.float64:
        number = _single_number(number)
    return _untraced(output, head), _slope(output, head, type(number)(1))


def grad_and_hessian(f: Function, x: Any) -> tuple[Any, Any]:
    """Return the gradient and the Hessian: one more pass back for each row."""
    head = trace(_argument(x))
    gradient = grad(f)(head)
    shape, size = plain(head).shape, plain(head).size
    rows = [_slope(gradient, head, one.reshape(shape)) for one in np.eye(size)]
    matrix = stack(rows).reshape(shape * 2) if shape else rows[0]
    return _untraced(gradient, head), matrix


def _argument(x: Any) -> Any:
    if type(x) is Traced:
        return x
    array = np.array(x)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"x must be a real number or an array of them, not {x!r}.")
    return (array if array.dtype.kind == "f" else array.astype(float))[()]


def _single_number(value: Any) -> np.floating:
    array = None if isinstance(value, list | tuple) else np.asarray(value)
    if array is None or array.ndim or array.dtype.kind not in "iuf":
        got = f"shape {value.shape}" if getattr(value, "ndim", 0) else repr(value)
        raise TypeError(
            f"The function must return a single number, but it returned {got}. "
            "Return the sum, the mean or one entry."
        )
    return _argument(array)


def _depends(output: Any, head: Traced) -> bool:
    if type(output) is Traced and output.level > head.level:
        raise TypeError(
            "The result uses a value that was saved inside another, finished call of "
            "grad. Return such values; do not keep them in a list or a global."
        )
    return type(output) is Traced and output.level == head.level


def _untraced(output: Any, head: Traced) -> Any:
    return output._value if _depends(output, head) else output


def _slope(output: Any, head: Traced, seed: Any) -> Any:
    if not _depends(output, head):
        return np.zeros_like(plain(head))[()]
    return _argument(backward(output, seed))
