"""Records the arithmetic of a step's cost as plain arrays, by running the cost model once on stand-ins.

The cost model is written to be read: it unpacks fits, loops over groups and returns more than a time. Of one
deployment, all that is left is a few hundred operations on floats, which the compiled core evaluates.
"""

import operator
from array import array
from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from typing import Any, NamedTuple, NoReturn

import numpy as np

OPERATIONS = (
    "add",
    "mul",
    "sub",
    "truediv",
    "pow",
    "maximum",
    "minimum",
    "lt",
    "le",
    "floordiv",
    "mod",
    "copy",
)
PHASES = ("prefill", "decode")
INPUTS = ("admitted", "mean_rank_tokens")
"""Registers 0 and 1. The next six are the count, query length and context of a group of each phase."""
FIRST_FREE = len(INPUTS) + 3 * len(PHASES)

_UFUNCS: dict[np.ufunc, Callable[[Any, Any], Any]]
_UFUNCS = {np.add: operator.add, np.subtract: operator.sub, np.multiply: operator.mul}
_UFUNCS |= {np.true_divide: operator.truediv, np.greater: operator.gt, np.less: operator.lt}


class Tape(NamedTuple):
    """Straight-line code, cut into sections by what their operations depend on."""

    registers: "array[float]"
    """Constants have their values, and the rest 0."""
    code: "array[int]"
    """Rows of an operation, a target and two operands. A total's target is also its first operand."""
    sections: "array[int]"
    """Rows of start, end, its only phase or -1, its key's register or -1, and its span of `kept`.

    The first two sections run once for each group of their phase, and add to its totals.
    """
    kept: "array[int]"
    """The totals of the first two sections, and what later sections read of one that has a key."""
    outputs: "array[int]"


class Value:
    """A number that is not known yet. Arithmetic on it is written down, and a branch is an error."""

    __slots__ = ("of_group", "recorder", "register", "roots")
    __hash__ = None  # type: ignore[assignment]

    def __init__(self, recorder: "Recorder", register: int, roots: int, of_group: bool = False) -> None:
        self.recorder, self.register = recorder, register
        self.roots = roots
        """A bit for each phase, input and key that it depends on."""
        self.of_group = of_group
        """It differs between the groups of its phase, and has yet to be totalled."""

    def __bool__(self) -> NoReturn:
        raise TypeError("the cost of a step must not branch on its sizes")

    def __neg__(self) -> Any:
        return self.recorder.record("mul", self, -1)

    def __gt__(self, other: Any) -> Any:
        return self.recorder.record("lt", other, self)

    def __ge__(self, other: Any) -> Any:
        return self.recorder.record("le", other, self)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *operands: Any) -> Any:
        if ufunc.__name__ in ("maximum", "minimum"):
            return self.recorder.record(ufunc.__name__, *operands)
        return _UFUNCS[ufunc](*(operand if operand is self else float(operand) for operand in operands))


def _method(name: str, is_reflected: bool) -> Callable[[Value, Any], Any]:
    if is_reflected:
        return lambda self, other: self.recorder.record(name, other, self)
    return lambda self, other: self.recorder.record(name, self, other)


for _name in ("add", "mul", "sub", "truediv", "pow", "floordiv", "mod"):
    setattr(Value, f"__{_name}__", _method(_name, is_reflected=False))
    setattr(Value, f"__r{_name}__", _method(_name, is_reflected=True))
for _name in ("lt", "le"):
    setattr(Value, f"__{_name}__", _method(_name, is_reflected=False))


def sum_over(terms: Iterable[Any]) -> Any:
    """Of a term for each group of sequences. A tape has one group a phase, which stands for any number."""
    return sum(_totalled("add", term) for term in terms)


def max_over(terms: Iterable[Any]) -> Any:
    """As `sum_over`, for terms that are not negative."""
    return reduce(maximum, (_totalled("maximum", term) for term in terms), 0.0)


def maximum(a: Any, b: Any) -> Any:
    """For floats, arrays and stand-ins alike. For a float, a NumPy call would be most of the cost."""
    if type(a) is Value or type(b) is Value:
        return (a if type(a) is Value else b).recorder.record("maximum", a, b)
    larger = a > b
    return a if larger is True else b if larger is False else np.maximum(a, b)


def minimum(a: Any, b: Any) -> Any:
    if type(a) is Value or type(b) is Value:
        return (a if type(a) is Value else b).recorder.record("minimum", a, b)
    smaller = a < b
    return a if smaller is True else b if smaller is False else np.minimum(a, b)


def keyed(count: Any) -> Any:
    """Marks a count that recurs from step to step, so that what depends on it alone is remembered."""
    return count.recorder.key(count) if type(count) is Value else count


def _totalled(operation: str, term: Any) -> Any:
    return term.recorder.total(operation, term) if type(term) is Value and term.of_group else term


class _Operation(NamedTuple):
    name: str
    target: int
    first: int
    second: int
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
        self._registers = [0.0] * FIRST_FREE
        self._constants: dict[float, Value] = {}
        self._known: dict[tuple[str, int, int], Value] = {}
        self._operations: list[_Operation] = []
        self._keys: dict[int, int] = {}
        """From a key's root to its register."""

    def record(self, name: str, first: Any, second: Any) -> Any:
        is_commutative = name in ("add", "mul")
        if type(first) is not Value:
            if is_commutative:
                first, second = second, first
            else:
                first = self._constant(first)
        if type(second) is not Value:
            if second == (0 if name in ("add", "sub") else 1 if name in ("mul", "truediv", "pow") else None):
                return first
            if second == 0 and name == "mul":
                return 0.0
            if second == 2 and name == "pow":
                return self.record("mul", first, first)
            second = self._constant(second)
        signature = name, first.register, second.register
        if signature not in self._known:
            roots, of_group = first.roots | second.roots, first.of_group or second.of_group
            if of_group and not all(each.of_group or not each.roots for each in (first, second)):
                raise TypeError("a group's size has to be totalled before it meets the step's")
            value = self._known[signature] = Value(self, self._new_register(), roots, of_group)
            self._operations.append(_Operation(name, value.register, *signature[1:], (of_group, roots)))
        return self._known[signature]

    def total(self, name: str, term: Value) -> Value:
        signature = f"total {name}", term.register, 0
        if signature not in self._known:
            target = self._new_register()
            self._known[signature] = Value(self, target, term.roots)
            self._operations.append(_Operation(name, target, target, term.register, (True, term.roots)))
        return self._known[signature]

    def key(self, count: Value) -> Value:
        signature = "key", count.register, 0
        if signature not in self._known:
            root, target = 1 << (len(PHASES) + len(INPUTS) + len(self._keys)), self._new_register()
            self._known[signature], self._keys[root] = Value(self, target, root), target
            self._operations.append(_Operation("copy", target, count.register, 0, (False, count.roots)))
        return self._known[signature]

    def finish(self, results: Sequence[Any]) -> Tape:
        outputs = [result if type(result) is Value else self._constant(result) for result in results]
        if any(output.of_group for output in outputs):
            raise TypeError("a step's cost has to be totalled over its groups")
        readers: dict[int, set[object]] = {output.register: {None} for output in outputs}
        by_section: dict[tuple[bool, int], list[_Operation]] = {
            (True, 1 << p): [] for p in range(len(PHASES))
        }
        for operation in reversed(self._operations):
            if operation.target in readers:
                by_section.setdefault(operation.section, []).append(operation)
                for operand in (operation.first, operation.second):
                    readers.setdefault(operand, set()).add(operation.section)
        tape = Tape(array("d", self._registers), array("i"), array("i"), array("i"), array("i"))
        tape.outputs.extend(output.register for output in outputs)
        # A key's root is larger than those of its operand, so this order puts operands before readers.
        for section in sorted(by_section, key=lambda section: (not section[0], section[1])):
            (of_group, roots), operations = section, by_section[section][::-1]
            start, first_kept = len(tape.code), len(tape.kept)
            for name, target, first, second, _ in operations:
                tape.code.extend((OPERATIONS.index(name), target, first, second))
                if (of_group and target == first) or (roots in self._keys and readers[target] != {section}):
                    tape.kept.append(target)
            phase = roots - 1 if roots in (1, 2) else -1
            key = self._keys.get(roots, -1)
            tape.sections.extend((start, len(tape.code), phase, key, first_kept, len(tape.kept)))
        return tape

    def _constant(self, number: float) -> Value:
        if number not in self._constants:
            self._constants[number] = Value(self, self._new_register(float(number)), 0)
        return self._constants[number]

    def _new_register(self, initial: float = 0.0) -> int:
        self._registers.append(initial)
        return len(self._registers) - 1
