"""Sizes as polynomials in a few symbols, such as `5120*tokens`. They need neither torch nor SymPy."""

from __future__ import annotations

import ast
import operator
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, reduce

import numpy as np

from tensor_cast.batch import Number

Factors = tuple[str, ...]
Terms = tuple[tuple[Factors, float], ...]

_ARITHMETIC = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul}
_FUNCTIONS: dict[str, Callable[[Number, Number], Number]] = {
    "FloorDiv": operator.floordiv,
    "Mod": operator.mod,
    "PythonMod": operator.mod,
    "Max": np.maximum,
    "Min": np.minimum,
}


@dataclass(frozen=True)
class Size:
    """A sum of terms. A factor is a symbol, or a call such as `FloorDiv(height, 2)` kept as text."""

    terms: Terms = ()

    @staticmethod
    def of(value: Size | float | str) -> Size:
        if isinstance(value, Size):
            return value
        return _parse(value) if isinstance(value, str) else _collect((((), value),))

    def __call__(self, symbols: Symbols) -> Number:
        total: Number = 0
        for factors, coefficient in self.terms:
            term: Number = coefficient
            for factor in factors:
                term = term * symbols[factor]
            total = total + term
        return total

    def __add__(self, other: Size | float) -> Size:
        return _collect(self.terms + Size.of(other).terms)

    def __sub__(self, other: Size | float) -> Size:
        return self + other * -1

    def __mul__(self, other: Size | float) -> Size:
        return _product(self.terms, Size.of(other).terms)

    def __str__(self) -> str:
        return " + ".join("*".join((repr(number), *factors)) for factors, number in self.terms) or "0"

    @cached_property
    def symbols(self) -> frozenset[str]:
        return frozenset(name for factors, _ in self.terms for factor in factors for name in _names(factor))

    @cached_property
    def typical(self) -> float:
        """The value with every symbol large, for comparing sizes and taking their ratios."""
        return float(self(Symbols.all(self.symbols, 4096)))

    def grows_quadratically(self, symbols: Iterable[str]) -> bool:
        return any(
            sum(not _names(factor).isdisjoint(symbols) for factor in factors) > 1 for factors, _ in self.terms
        )


class Symbols(dict[str, Number]):
    """The symbols' values. Calls such as `FloorDiv(height, 2)` are worked out on first use."""

    @staticmethod
    def all(names: Iterable[str], value: Number) -> Symbols:
        return Symbols(dict.fromkeys(names, value))

    def __missing__(self, factor: str) -> Number:
        if factor.isidentifier():
            raise KeyError(factor)
        function, arguments = _call(factor)
        value = self[factor] = reduce(function, (argument(self) for argument in arguments))
        return value


def total(sizes: Iterable[Size]) -> Size:
    return _collect(tuple([term for size in sizes for term in size.terms]))


def product(sizes: Iterable[Size]) -> Size:
    return reduce(operator.mul, sizes, Size.of(1))


# A search over layouts meets the same few sizes again and again.
@lru_cache(maxsize=2**14)
def _product(first: Terms, second: Terms) -> Size:
    return _collect(tuple((tuple(sorted(f + g)), a * b) for f, a in first for g, b in second))


@lru_cache(maxsize=2**14)
def _collect(terms: Terms) -> Size:
    sums: dict[Factors, float] = defaultdict(int)
    for factors, coefficient in terms:
        sums[factors] += coefficient
    return Size(tuple((f, int(c) if c == int(c) else c) for f, c in sorted(sums.items()) if c))


@cache
def _parse(text: str) -> Size:
    return _from_tree(ast.parse(text, mode="eval").body)


def _from_tree(node: ast.expr) -> Size:
    match node:
        case ast.Constant(int() | float() as number):
            return Size.of(number)
        case ast.Name(name):
            return Size((((name,), 1),))
        case ast.UnaryOp(ast.USub(), operand):
            return _from_tree(operand) * -1
        case ast.BinOp(left, op, right) if type(op) in _ARITHMETIC:
            combined: Size = _ARITHMETIC[type(op)](_from_tree(left), _from_tree(right))
            return combined
        case ast.BinOp(base, ast.Pow(), ast.Constant(int(exponent))):
            return product([_from_tree(base)] * exponent)
        case ast.BinOp(left, ast.Div(), ast.Constant(int(divisor))):
            return _from_tree(left) * (1 / divisor)
        case ast.BinOp(left, ast.FloorDiv(), right):
            return _from_tree(ast.Call(ast.Name("FloorDiv"), [left, right], []))
        case ast.Call(ast.Name(name), arguments) if name in _FUNCTIONS:
            call = f"{name}({', '.join(str(_from_tree(argument)) for argument in arguments)})"
            return Size((((call,), 1),))
    raise ValueError(f"cannot express the size {ast.unparse(node)}")


@cache
def _call(factor: str) -> tuple[Callable[[Number, Number], Number], list[Size]]:
    call = ast.parse(factor, mode="eval").body
    assert isinstance(call, ast.Call)
    return _FUNCTIONS[ast.unparse(call.func)], [_from_tree(argument) for argument in call.args]


@cache
def _names(factor: str) -> frozenset[str]:
    if factor.isidentifier():
        return frozenset([factor])
    return frozenset(name for argument in _call(factor)[1] for name in argument.symbols)


ZERO = Size()
TOKENS = Size.of("tokens")
