"""Reverse-mode derivatives of ordinary Python and NumPy, which nest to any order.

A function may use arithmetic, powers, `@`, indexing, unpacking, broadcasting, branches
and loops; `sum`, `mean`, `reshape` and `.T`; and NumPy's `exp`, `log`, `sqrt`, `sin`,
`cos`, `tanh`, `abs`, `maximum`, `logaddexp` and `stack`. Anything else raises an error
that says what to write. At a corner, `abs` and `maximum` take the mean of the slopes.
"""

from helpers.autodiff.derivatives import grad, hessian, value_and_grad

__all__ = ["grad", "hessian", "value_and_grad"]
