"""Send Python's operators and NumPy's functions to the rules, and refuse the rest."""

import operator
from collections.abc import Callable
from typing import Any, NoReturn

import numpy as np

from helpers.autodiff import indexing, rules
from helpers.autodiff.tape import Traced, plain

OPERATORS = {
    "add": rules.add,
    "sub": rules.subtract,
    "mul": rules.multiply,
    "truediv": rules.divide,
    "pow": rules.power,
    "matmul": rules.matmul,
}
COMPARISONS = "lt", "le", "gt", "ge", "eq", "ne"

SAME_NAME = (
    "add subtract multiply divide power matmul maximum logaddexp negative absolute "
    "exp log sqrt sin cos tanh mean reshape transpose broadcast_to"
)
NUMPY = {name: getattr(rules, name) for name in SAME_NAME.split()}
NUMPY |= {"sum": rules.total, "stack": indexing.stack}
# These answer a question about a value, and the answer has no slope.
QUESTIONS = {"less", "less_equal", "greater", "greater_equal", "equal", "not_equal"}
QUESTIONS |= {"isfinite", "isnan", "shape", "ndim", "size", "zeros_like", "ones_like"}

INSTEAD = {
    "dot": "a @ b",
    "square": "x**2",
    "flatten": "x.reshape(-1)",
    "ravel": "x.reshape(-1)",
    "transpose": "x.T",
    "norm": "np.sqrt(np.sum(x**2))",
    "minimum": "-np.maximum(-a, -b)",
    "max": "Python's max(x)",
    "min": "Python's min(x)",
    "where": "condition * a + ~condition * b",
    "tan": "np.sin(x) / np.cos(x)",
    "log1p": "np.log(1 + x)",
}
SUPPORTED = (
    "it with arithmetic, @, indexing, and NumPy's sum, mean, stack, exp, log, sqrt, "
    "sin, cos, tanh, abs, maximum and logaddexp"
)
NO_FLOAT = (
    "Turning a value into a plain number, as float(x) and math.exp(x) do, would lose "
    "its derivative. Use x itself, and NumPy's functions: np.exp(x), not math.exp(x)."
)
NO_ARRAY = (
    "Putting a value into a plain array would lose its derivative. Use x itself, "
    "np.stack([a, b]) for np.array([a, b]), and Python's sum for a list."
)
NO_CHANGE = (
    "An array cannot be changed in place while it is being differentiated. Write "
    "a = a + b for a += b, and build new arrays with np.stack."
)


def _advice(name: str) -> str:
    return f"{name} cannot be differentiated. Write {INSTEAD.get(name, SUPPORTED)}."


def _refuse(message: str) -> Callable[..., NoReturn]:
    def method(*_arguments: Any, **_named: Any) -> NoReturn:
        raise TypeError(message)

    return method


def _call(name: str, arguments: Any, named: dict[str, Any]) -> Any:
    if name in QUESTIONS:
        return getattr(np, name)(*map(plain, arguments), **named)
    if name not in NUMPY:
        raise TypeError(_advice(name))
    if "out" in named:
        raise TypeError(NO_CHANGE)
    return NUMPY[name](*arguments, **named)


def _ufunc(
    _: Traced, ufunc: np.ufunc, method: str, *arguments: Any, **named: Any
) -> Any:
    suffix = "" if method == "__call__" else f".{method}"
    return _call(ufunc.__name__ + suffix, arguments, named)


def _function(_: Traced, function: Any, _types: Any, arguments: Any, named: Any) -> Any:
    return _call(function.__name__, arguments, named)


def _in_place(operation: Callable[..., Any]) -> Callable[..., Any]:
    """NumPy would change every name for the array; a tape cannot follow that."""
    refuse = _refuse(NO_CHANGE)
    return lambda a, b: refuse() if a.ndim else operation(a, b)


def install() -> None:
    """Give `Traced` the behaviour of a NumPy array."""
    methods: dict[str, Any] = {
        "__array_ufunc__": _ufunc,
        "__array_function__": _function,
        "__pandas_priority__": 5000,  # so that series * x comes here
        "__neg__": rules.negative,
        "__pos__": lambda a: a,
        "__abs__": rules.absolute,
        "__getitem__": indexing.take,
        "__iter__": lambda a: (indexing.take(a, k) for k in range(len(a._value))),
        "__len__": lambda a: len(a._value),
        "__bool__": lambda a: bool(a._value),
        "__format__": lambda a, pattern: format(a._value, pattern),
        "__hash__": None,
        "__deepcopy__": lambda a, _memo: a,
        "__array__": _refuse(NO_ARRAY),
        "__setitem__": _refuse(NO_CHANGE),
        "copy": lambda a: a,
        "sum": rules.total,
        "mean": rules.mean,
        "reshape": rules.reshape,
        "T": property(rules.transpose),
        "mT": property(lambda a: rules.transpose(a, [*range(a.ndim - 2), -1, -2])),
    }
    for name in "shape", "ndim", "size", "dtype":
        methods[name] = property(operator.attrgetter(f"_value.{name}"))
    for name in "__float__", "__int__", "__complex__", "__round__", "item", "tolist":
        methods[name] = _refuse(NO_FLOAT)
    for name, method in vars(np.ndarray).items():
        if callable(method) and not name.startswith("_"):
            methods.setdefault(name, _refuse(_advice(name)))
    for name in "mod", "rmod", "floordiv", "rfloordiv":
        methods[f"__{name}__"] = _refuse(_advice("Division with % or //"))
    for name, operation in OPERATORS.items():
        methods[f"__{name}__"] = operation
        methods[f"__r{name}__"] = lambda a, b, operation=operation: operation(b, a)
        methods[f"__i{name}__"] = _in_place(operation)
    for name in COMPARISONS:
        test = getattr(operator, name)
        methods[f"__{name}__"] = lambda a, b, test=test: test(plain(a), plain(b))
    for name, method in methods.items():
        setattr(Traced, name, method)
