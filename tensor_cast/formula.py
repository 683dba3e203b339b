"""Turns a function of a few numbers into straight-line code, by running it once on stand-ins.

The cost model is written to be read: it unpacks fits, loops over groups and returns more than a time. Of one
deployment, all that is left is a few hundred operations on floats.
"""

import math
import operator
from collections import Counter
from collections.abc import Callable
from functools import wraps
from inspect import signature
from typing import Any, NamedTuple, NoReturn

import numpy as np

from tensor_cast.errors import InputError
from tensor_cast.step import Number

_MOST_REMEMBERED = 50_000
_CHUNK = 8192  # temporaries of this length stay in the processor's cache
_LONGEST_INLINED = 200
_ARITHMETIC = {"add": "+", "sub": "-", "mul": "*", "truediv": "/", "floordiv": "//", "mod": "%", "pow": "**"}
_COMPARISONS = {"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "eq": "==", "ne": "!="}
_ON_SCALARS = {"maximum": "{0} if {0} > {1} else {1}", "minimum": "{0} if {0} < {1} else {1}"}
_UFUNCS = {
    np.add: operator.add,
    np.subtract: operator.sub,
    np.multiply: operator.mul,
    np.true_divide: operator.truediv,
}


class Formula:
    """`function`, but faster. What depends on the first argument alone is done once for each value."""

    def __init__(self, function: Callable[..., Number], arity: int | None = None) -> None:
        self._prepared: dict[float, tuple[float, ...]] = {}
        tape = _Tape(arity or len(signature(function).parameters))
        try:
            result = tape.operand(function(*tape.arguments))
        except TypeError:  # it branches on its arguments
            self._on_scalars = self._on_arrays = _Code(lambda first: (first,), function)
        else:
            self._on_scalars, self._on_arrays = tape.code(result, _ON_SCALARS), tape.code(result, {})

    def of_scalars(self, first: float, *others: float) -> float:
        prepared = self._prepared.get(first)
        if prepared is None:
            if len(self._prepared) > _MOST_REMEMBERED:
                self._prepared.clear()
            prepared = self._prepared[first] = self._on_scalars.prepare(first)
        result: float = self._on_scalars.finish(*prepared, *others)
        return result

    def __call__(self, first: Number, second: Number) -> Number:
        """Of two floats or float arrays."""
        if type(first) is float and type(second) is float:
            return self.of_scalars(first, second)
        try:
            first, second = np.broadcast_arrays(first, second)
        except ValueError:
            raise InputError(f"shapes {np.shape(first)} and {np.shape(second)} do not broadcast") from None
        prepare, finish = self._on_arrays
        result = np.empty(first.size)
        firsts, seconds = first.ravel(), second.ravel()
        if firsts.size and 0 <= firsts.min() <= 4 * firsts.max() < firsts.size:
            rows = firsts.astype(np.intp)
            if np.array_equal(rows, firsts):
                firsts, prepare = rows, _tabulated(prepare, rows.min(), rows.max())
        for start in range(0, result.size, _CHUNK):
            chunk = slice(start, start + _CHUNK)
            result[chunk] = finish(*prepare(firsts[chunk]), seconds[chunk])
        return result.reshape(first.shape)


def opaque(function: Callable[..., Number]) -> Callable[..., Number]:
    """Lets a function branch on its first argument: a formula calls it, rather than looking inside."""

    @wraps(function)
    def call(value: Number, *constants: Any) -> Number:
        if type(value) is not _Value:
            return function(value, *constants)
        name = f"call{len(value.tape.functions)}"
        value.tape.functions[name] = lambda known: function(known, *constants)
        return value.tape.record(name, value)

    return call


class _Code(NamedTuple):
    prepare: Callable[[Number], tuple[Number, ...]]
    finish: Callable[..., Number]


def _tabulated(prepare: Callable[[Number], tuple[Number, ...]], least: int, most: int) -> Any:
    columns = prepare(np.arange(least, most + 1.0))
    return lambda rows: [column.take(rows - least) for column in columns]


class _Value:
    """A number that is not known yet. Arithmetic on it is written down, and a branch is a TypeError."""

    __hash__ = None  # type: ignore[assignment]

    def __init__(self, tape: "_Tape", name: str, needs_others: bool, is_truth: bool = False) -> None:
        self.tape, self.name, self.needs_others, self.is_truth = tape, name, needs_others, is_truth

    def __bool__(self) -> NoReturn:
        raise TypeError("a formula cannot branch")

    def __neg__(self) -> Number:
        return self.tape.record("*", self, -1)

    def __array__(self, *_: Any, **__: Any) -> NoReturn:
        raise TypeError("a formula makes no arrays")

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *operands: Number, **options: Any) -> Number:
        if method != "__call__" or options or any(isinstance(operand, np.ndarray) for operand in operands):
            return NotImplemented
        if ufunc.__name__ in _ON_SCALARS:
            return self.tape.record(ufunc.__name__, *operands)
        plain = (operand if operand is self else float(operand) for operand in operands)
        return _UFUNCS[ufunc](*plain) if ufunc in _UFUNCS else NotImplemented


def _method(sign: str, reflected: bool) -> Callable[[_Value, Number], Number]:
    return lambda self, other: self.tape.record(sign, *((other, self) if reflected else (self, other)))


for _name, _sign in (_ARITHMETIC | _COMPARISONS).items():
    setattr(_Value, f"__{_name}__", _method(_sign, reflected=False))
for _name, _sign in _ARITHMETIC.items():
    setattr(_Value, f"__r{_name}__", _method(_sign, reflected=True))


class _Tape:
    """The distinct operations that a function did, in order."""

    def __init__(self, arity: int) -> None:
        self.arguments = [_Value(self, f"x{index}", needs_others=index > 0) for index in range(arity)]
        self.values: dict[tuple[str, ...], _Value] = {}
        self.functions: dict[str, Any] = {"maximum": np.maximum, "minimum": np.minimum, "inf": math.inf}

    def operand(self, value: Number) -> str:
        return value.name if type(value) is _Value else f"({float(value)!r})"

    def record(self, operation: str, *operands: Number) -> Number:
        key = (operation, *map(self.operand, operands))
        values = [operand for operand in operands if type(operand) is _Value]
        match key:
            case ("*", "(0.0)", _) | ("*", _, "(0.0)") | ("/", "(0.0)", _):
                return 0.0
            case ("+" | "-", _, "(0.0)") | ("+", "(0.0)", _) | ("*", "(1.0)", _) | ("*" | "/", _, "(1.0)"):
                if not values[0].is_truth:  # NumPy would add two truths as `or`
                    return values[0]
        if key not in self.values:
            needs_others = any(value.needs_others for value in values)
            is_truth = operation in _COMPARISONS.values()
            self.values[key] = _Value(self, f"v{len(self.values)}", needs_others, is_truth)
        return self.values[key]

    def code(self, result: str, templates: dict[str, str]) -> _Code:
        """The source holds only operators, numbers and names of our own making."""
        uses, needed = Counter([result]), []
        for (operation, *operands), value in reversed(self.values.items()):
            if uses[value.name]:
                needed.append((value, operation, operands))
                uses.update(operands * (2 if operation in templates else 1))
        early = {"x0"} | {value.name for value, _, _ in needed if not value.needs_others}
        read_late = {result} | {name for value, _, names in needed if value.needs_others for name in names}
        handed = sorted(early & read_late)

        lines: dict[bool, list[str]] = {False: [], True: []}
        inlined: dict[str, str] = {}
        for value, operation, operands in reversed(needed):
            terms = [inlined.pop(operand, operand) for operand in operands]
            if operation in templates:
                text = templates[operation].format(*terms)
            elif operation in self.functions:
                text = f"{operation}({', '.join(terms)})"
            else:
                text = operation.join(terms)
            if uses[value.name] == 1 and value.name not in handed and len(text) < _LONGEST_INLINED:
                inlined[value.name] = f"({text})"
            else:
                lines[value.needs_others].append(f"{value.name} = {text}")
        names = "".join(f"{name}, " for name in handed)
        prepare = ["def prepare(x0):", *lines[False], f"return ({names})"]
        others = ", ".join(argument.name for argument in self.arguments[1:])
        finish = [f"def finish({names}{others}):", *lines[True], f"return {inlined.get(result, result)}"]
        scope = dict(self.functions)
        exec("\n".join("\n    ".join(function) for function in (prepare, finish)), scope)
        return _Code(scope["prepare"], scope["finish"])
