"""Evaluates a deployment's tape on long arrays of steps, where NumPy is quicker than the core."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from tensor_cast.batch import Number
from tensor_cast.tape import INPUTS, OPERATIONS, Tape
from tensor_cast.workload.requests import Floats

CHUNK = 8192
"""The arrays of so many steps stay in a processor's cache."""


class _Operand(NamedTuple):
    register: int
    scale: float
    offset: float

    def value(self, registers: dict[int, Number]) -> Number:
        if not self.scale:
            return self.offset
        value = registers[self.register] if self.scale == 1 else registers[self.register] * self.scale
        return value + self.offset if self.offset else value


class _Operation(NamedTuple):
    function: np.ufunc
    target: int
    operands: tuple[_Operand, ...]

    def run(self, registers: dict[int, Number]) -> None:
        result = self.function(*[operand.value(registers) for operand in self.operands])
        registers[self.target] = result.astype(float, copy=False)  # a comparison gives 0 or 1


def stage_us(tape: Tape, decode_query_len: int, sizes: Floats, contexts: Floats) -> Floats:
    """Return a row for each stage. Sizes are decode batches or, if `decode_query_len` is 0, prompt lengths.

    What does not depend on the context is worked out once for each size.
    """
    phase = 1 if decode_query_len else 0
    count, query_len, context = (len(INPUTS) + 3 * phase + column for column in range(3))
    table, rows = _tabulated(sizes)
    by_size: dict[int, Number] = defaultdict(float)
    by_size[count], by_size[query_len] = (table, decode_query_len) if phase else (1, table)
    varying, later = {context}, []
    for operation in _operations(tape, phase):
        if any(operand.register in varying for operand in operation.operands):
            varying.add(operation.target)
            later.append(operation)
        else:
            operation.run(by_size)
    needed = {*tape.outputs, *(each.register for operation in later for each in operation.operands)}
    times_us = np.empty((len(tape.outputs), sizes.size))
    for start in range(0, sizes.size, CHUNK):
        chunk = slice(start, start + CHUNK)
        registers = {
            at: by_size[at].take(rows[chunk]) if np.ndim(by_size[at]) else by_size[at] for at in needed
        }
        registers[context] = contexts[chunk]
        for operation in later:
            operation.run(registers)
        for stage, register in enumerate(tape.outputs):
            times_us[stage, chunk] = registers[register]
    return times_us


def _tabulated(sizes: Floats) -> tuple[Floats, Any]:
    """Return sizes among which all of these are, and the place of each. Sorting is the slow way to them."""
    least = sizes.min()
    rows = (sizes - least).astype(np.intp)
    if rows.max() < sizes.size and np.array_equal(least + rows, sizes):
        return least + np.arange(rows.max() + 1), rows
    return np.unique(sizes, return_inverse=True)


def _operations(tape: Tape, phase: int) -> Iterator[_Operation]:
    """Yield those of a step that has one group of sequences, of this phase."""
    other = range(tape.sections[6 * (1 - phase)], tape.sections[6 * (1 - phase) + 1])
    for at in range(0, len(tape.code), 4):
        if at not in other:
            operation, target, first, second = tape.code[at : at + 4]
            function = getattr(np, OPERATIONS[operation])
            operands = (
                _Operand(first, *tape.constants[at : at + 2]),
                _Operand(second, *tape.constants[at + 2 : at + 4]),
            )
            yield _Operation(function, target, operands[: function.nin])
