"""Read a formula that a reader types, as arithmetic and nothing else."""

import ast
import operator
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np

LONGEST = 300  # characters
VARIABLES = {"x": 0, "y": 1, "w1": 0, "w2": 1}
CONSTANTS = {"pi": np.pi, "e": np.e}
NAMES = "sin cos tan arctan tanh exp log log1p logaddexp sqrt abs maximum minimum"
FUNCTIONS = {name: getattr(np, name) for name in NAMES.split()}
FUNCTIONS |= {"ln": np.log, "max": np.maximum, "min": np.minimum}
OPERATORS: dict[type, Any] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
SIGNS = str.maketrans({"^": "**", "−": "-", "×": "*", "²": "**2", "₁": "1", "₂": "2"})


@lru_cache(maxsize=8)
def read_formula(text: str) -> Callable[[Any], Any]:
    """Return the function of w = (x, y) that the text describes.

    >>> print(read_formula("x^2 + 3*sin(y)")([2, 0]))
    4.0
    """
    if not 0 < len(text.strip()) <= LONGEST:
        raise ValueError(f"Type a function of x and y, in up to {LONGEST} characters.")
    try:
        tree = ast.parse(text.translate(SIGNS).replace("np.", "").strip(), mode="eval")
    except (SyntaxError, ValueError) as error:
        advice = "Check the brackets, and write 2*x for 2x."
        raise ValueError(f"That is not a whole formula yet. {advice}") from error
    return _function(tree.body)


def _function(node: ast.expr) -> Callable[[Any], Any]:
    parts: list[ast.expr]
    match node:
        case ast.Constant(value=int() | float() as number) if abs(number) < 1e300:
            return lambda _: np.float64(number)  # so that 9^9^9 overflows at once
        case ast.Name(id=name) if name in VARIABLES:
            return lambda w: w[VARIABLES[name]]
        case ast.Name(id=name) if name in CONSTANTS:
            return lambda _: np.float64(CONSTANTS[name])
        case ast.BinOp(left, sign, right) if type(sign) in OPERATORS:
            operation, parts = OPERATORS[type(sign)], [left, right]
        case ast.UnaryOp(unary, operand) if type(unary) in OPERATORS:
            operation, parts = OPERATORS[type(unary)], [operand]
        case ast.Call(ast.Name(id=name), parts, []) if name in FUNCTIONS:
            if len(parts) != (operation := FUNCTIONS[name]).nin:
                raise ValueError(f"{name} takes {operation.nin} argument(s).")
        case _:
            raise ValueError(
                f"“{ast.unparse(node)}” cannot be differentiated here. Use x, y, "
                "numbers, + − * / ^, and such functions as sin, exp, log, abs and max."
            )
    inner = [_function(part) for part in parts]
    return lambda w: operation(*[f(w) for f in inner])
