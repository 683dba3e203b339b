"""Records the arithmetic of a step's cost as plain arrays, by running the cost model once on stand-ins.

The cost model is written to be read: it unpacks fits, loops over groups and returns more than a time. Of one
deployment, all that is left is a few hundred operations on floats, which the compiled core evaluates.
"""

import math
import operator
from array import array
from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from typing import Any, NamedTuple, NoReturn

import numpy as np

OPERATIONS = (
    "add",
    "multiply",
    "divide",
    "power",
    "sqrt",
    "maximum",
    "minimum",
    "less",
    "less_equal",
    "floor_divide",
)
"""They have the names of NumPy's functions."""
PHASES = ("prefill", "decode")
INPUTS = ("admitted", "mean_rank_tokens")
"""Registers 0 and 1. The next six are the count, query length and context of a group of each phase."""
FIRST_FREE = len(INPUTS) + 3 * len(PHASES)

_UFUNCS: dict[np.ufunc, Callable[[Any, Any], Any]]
_UFUNCS = {np.add: operator.add, np.subtract: operator.sub, np.multiply: operator.mul}
_UFUNCS |= {np.true_divide: operator.truediv, np.greater: operator.gt, np.less: operator.lt}


class Tape(NamedTuple):
    """Straight-line code, cut into sections by what their operations depend on."""

    num_registers: int
    code: "array[int]"
    """Rows of an operation, a target and two operands. A total's target is also its first operand."""
    constants: "array[float]"
    """For each row of `code`, the scale and the offset of each operand."""
    sections: "array[int]"
    """Rows of start, end, its only phase or -1, its key's register or -1, and its span of `kept`.

    The first two sections run once for each group of their phase, and add to its totals.
    """
    kept: "array[int]"
    """The totals of the first two sections, and what later sections read of one that has a key."""
    outputs: "array[int]"


class Value:
    """A number that is not known yet. Arithmetic on it is written down, and a branch is an error.

    It is a register times a scale plus an offset, so arithmetic with constants takes no operation.
    """

    __slots__ = ("of_group", "offset", "recorder", "register", "roots", "scale")
    __hash__ = None  # type: ignore[assignment]

    def __init__(
        self,
        recorder: "Recorder",
        register: int,
        roots: int,
        of_group: bool = False,
        scale: float = 1.0,
        offset: float = 0.0,
    ) -> None:
        self.recorder, self.register, self.scale, self.offset = recorder, register, scale, offset
        self.roots = roots
        """A bit for each phase, input and key that it depends on."""
        self.of_group = of_group
        """It differs between the groups of its phase, and has yet to be totalled."""

    def _with(self, scale: float, offset: float) -> Any:
        if not scale or math.isinf(offset):
            return offset
        return Value(self.recorder, self.register, self.roots, self.of_group, scale, offset)

    def __add__(self, other: Any) -> Any:
        if type(other) is not Value:
            return self._with(self.scale, self.offset + other)
        if other.register == self.register:
            return self._with(self.scale + other.scale, self.offset + other.offset)
        return self.recorder.record("add", self, other)

    def __mul__(self, other: Any) -> Any:
        if type(other) is Value or math.isinf(other):
            return self.recorder.record("multiply", self, other)
        return self._with(self.scale * other, self.offset * other)

    def __truediv__(self, other: Any) -> Any:
        if type(other) is Value:
            return self.recorder.record("divide", self, other)
        return self._with(self.scale / other, self.offset / other)

    def __pow__(self, other: Any) -> Any:
        if type(other) is Value:
            return self.recorder.record("power", self, other)
        if other in (1, 2):
            return self if other == 1 else self * self
        if other == 0.5:
            return self.recorder.record("sqrt", self, 0)
        if self.scale > 0 and not self.offset:  # so that kernels of several sizes share one power
            return self.recorder.record("power", self._with(1.0, 0.0), other) * self.scale**other
        return self.recorder.record("power", self, other)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> Any:
        return self * -1

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    def __rtruediv__(self, other: Any) -> Any:
        return self.recorder.record("divide", other, self)

    def __rpow__(self, other: Any) -> Any:
        return self.recorder.record("power", other, self)

    def __floordiv__(self, other: Any) -> Any:
        return self.recorder.record("floor_divide", self, other)

    def __rfloordiv__(self, other: Any) -> Any:
        return self.recorder.record("floor_divide", other, self)

    def __mod__(self, other: Any) -> Any:
        return self - self // other * other

    def __lt__(self, other: Any) -> Any:
        return self.recorder.record("less", self, other)

    def __le__(self, other: Any) -> Any:
        return self.recorder.record("less_equal", self, other)

    def __gt__(self, other: Any) -> Any:
        return self.recorder.record("less", other, self)

    def __ge__(self, other: Any) -> Any:
        return self.recorder.record("less_equal", other, self)

    def __bool__(self) -> NoReturn:
        raise TypeError("the cost of a step must not branch on its sizes")

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *operands: Any) -> Any:
        operands = tuple(each if type(each) is Value else float(each) for each in operands)
        if ufunc.__name__ in ("maximum", "minimum"):
            return self.recorder.record(ufunc.__name__, *operands)
        return _UFUNCS[ufunc](*operands)


def sum_over(terms: Iterable[Any]) -> Any:
    """Of a term for each group of sequences. A tape has one group a phase, which stands for any number."""
    return sum(_totalled("add", term) for term in terms)


def max_over(terms: Iterable[Any]) -> Any:
    """As `sum_over`, for terms that are not negative."""
    return reduce(maximum, (_totalled("maximum", term) for term in terms), 0.0)


def maximum(a: Any, b: Any) -> Any:
    """For floats, arrays and stand-ins alike. For a float, a NumPy call would be most of the cost."""
    if type(a) is Value or type(b) is Value:
        return _extreme("maximum", a, b, -math.inf)
    larger = a > b
    return a if larger is True else b if larger is False else np.maximum(a, b)


def minimum(a: Any, b: Any) -> Any:
    if type(a) is Value or type(b) is Value:
        return _extreme("minimum", a, b, math.inf)
    smaller = a < b
    return a if smaller is True else b if smaller is False else np.minimum(a, b)


def keyed(count: Any) -> Any:
    """Marks a count that recurs from step to step, so that what depends on it alone is remembered."""
    return count.recorder.key(count) if type(count) is Value else count


def _extreme(name: str, a: Any, b: Any, neutral: float) -> Any:
    value, other = (a, b) if type(a) is Value else (b, a)
    return value if other == neutral else value.recorder.record(name, value, other)


def _totalled(operation: str, term: Any) -> Any:
    return term.recorder.total(operation, term) if type(term) is Value and term.of_group else term


class _Operation(NamedTuple):
    depth: int
    """The longest chain of operations that leads to it."""
    name: str
    target: int
    first: int
    second: int
    constants: tuple[float, ...]
    section: tuple[bool, int]
    """Whether it runs for each group, and the roots of its operands."""


class Recorder:
    """The distinct operations that were done on its stand-ins, in order."""

    def __init__(self) -> None:
        self.inputs = [Value(self, index, 1 << (len(PHASES) + index)) for index in range(len(INPUTS))]
        self.groups = [
            [Value(self, len(INPUTS) + 3 * phase + column, 1 << phase, True) for column in range(3)]
            for phase in range(len(PHASES))
        ]
        self._depths = [0] * FIRST_FREE
        """It has an entry for each register."""
        self._known: dict[tuple[Any, ...], Value] = {}
        self._operations: list[_Operation] = []
        self._keys: dict[int, int] = {}
        """From a key's root to its register."""

    def record(self, name: str, first: Any, second: Any) -> Value:
        first, second = self._value(first), self._value(second)
        constants = first.scale, first.offset, second.scale, second.offset
        signature = name, first.register, second.register, constants
        if signature not in self._known:
            roots, of_group = first.roots | second.roots, first.of_group or second.of_group
            if of_group and not all(each.of_group or not each.roots for each in (first, second)):
                raise TypeError("a group's size has to be totalled before it meets the step's")
            target = self._append(*signature, (of_group, roots))
            self._known[signature] = Value(self, target, roots, of_group)
        return self._known[signature]

    def total(self, name: str, term: Value) -> Value:
        signature = f"total {name}", term.register, term.scale, term.offset
        if signature not in self._known:
            constants = 1.0, 0.0, term.scale, term.offset
            target = self._append(name, None, term.register, constants, (True, term.roots))
            self._known[signature] = Value(self, target, term.roots)
        return self._known[signature]

    def key(self, count: Value) -> Value:
        signature = "key", count.register, count.scale, count.offset
        if signature not in self._known:
            root = 1 << (len(PHASES) + len(INPUTS) + len(self._keys))
            self._keys[root] = self._register_of(count)
            copy = self._append("add", self._keys[root], 0, (1.0, 0.0, 0.0, 0.0), (False, root))
            self._known[signature] = Value(self, copy, root)
        return self._known[signature]

    def finish(self, results: Sequence[Any]) -> Tape:
        if any(type(result) is Value and result.of_group for result in results):
            raise TypeError("a step's cost has to be totalled over its groups")
        outputs = array("i", [self._register_of(self._value(result)) for result in results])
        readers: dict[int, set[object]] = {register: {None} for register in outputs}
        by_section: dict[tuple[bool, int], list[_Operation]] = {
            (True, 1 << p): [] for p in range(len(PHASES))
        }
        for operation in reversed(self._operations):
            if operation.target in readers:
                by_section.setdefault(operation.section, []).append(operation)
                for operand in (operation.first, operation.second):
                    readers.setdefault(operand, set()).add(operation.section)
        tape = Tape(len(self._depths), array("i"), array("d"), array("i"), array("i"), outputs)
        # A key's root is larger than those of its operand, so this order puts operands before readers.
        for section in sorted(by_section, key=lambda section: (not section[0], section[1])):
            (of_group, roots), start, first_kept = section, len(tape.code), len(tape.kept)
            # By depth, neighbours do not wait for each other, so a processor works on several at once.
            for _, name, target, first, second, constants, _ in sorted(by_section[section]):
                tape.code.extend((OPERATIONS.index(name), target, first, second))
                tape.constants.extend(constants)
                if (of_group and target == first) or (roots in self._keys and readers[target] != {section}):
                    tape.kept.append(target)
            phase = roots - 1 if roots in (1, 2) else -1
            key = self._keys.get(roots, -1)
            tape.sections.extend((start, len(tape.code), phase, key, first_kept, len(tape.kept)))
        return tape

    def _value(self, number: Any) -> Value:
        return number if type(number) is Value else Value(self, 0, 0, scale=0.0, offset=number)

    def _register_of(self, value: Value) -> int:
        """Return a register that holds the value itself."""
        is_plain = value.scale == 1 and not value.offset
        return (value if is_plain else self.record("add", value, 0)).register

    def _append(
        self,
        name: str,
        first: int | None,
        second: int,
        constants: tuple[float, ...],
        section: tuple[bool, int],
    ) -> int:
        """Return the new operation's target, which is also its first operand where that is None."""
        target, depth = len(self._depths), 1 + max(self._depths[first or 0], self._depths[second])
        self._depths.append(depth)
        first = target if first is None else first
        self._operations.append(_Operation(depth, name, target, first, second, constants, section))
        return target
