"""Reverse-mode derivatives of ordinary Python and NumPy, which nest to any order.

A function may use arithmetic, powers, `@`, indexing, broadcasting, branches, loops, and
the NumPy functions in `helpers.autodiff.SUPPORTED`. Anything else raises an error that
says what to write. At a corner, as of `abs` or `max`, the slopes are averaged. A branch
that is not taken, or an entry that is not used, contributes zero.
"""

from helpers.autodiff.derivatives import grad, hessian, value_and_grad
from helpers.autodiff.traced import SUPPORTED

__all__ = ["SUPPORTED", "grad", "hessian", "value_and_grad"]
