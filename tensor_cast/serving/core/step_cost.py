"""Evaluates a deployment's tape: the time of each pipeline stage in a step."""

import math
from array import array
from typing import Any

import numpy as np

from tensor_cast.tape import Tape

PROMPT_ROWS = 64


class StepCost:
    """It remembers what it has worked out, so each thread needs its own."""

    def __init__(self, tape: Tape) -> None:
        self.registers = array("d", [0]) * tape.num_registers
        self.code, self.constants, self.sections = tape.code, tape.constants, tape.sections
        self.kept, self.outputs = tape.kept, tape.outputs
        self.stages = len(tape.outputs)
        self.stage_us = array("d", [0] * self.stages)
        self.groups = array("q", [0, 0])
        """Of each phase, in this step and in the one before."""
        self.earlier_groups = array("q", [1, 1])
        self.octave_counts, self.octave_contexts = array("d", [0] * 31), array("d", [0] * 31)
        # Direct-mapped tables, which take no memory until they are written. A row holds its key plus one,
        # then the values. There are a power of two, and enough for each size within the usual token budget.
        self.rows = 8192
        self.remembered: Any = np.zeros(self.rows * (len(tape.sections) // 6 + len(tape.kept))).data
        self.decodes: Any = np.zeros(self.rows * (1 + 2 * self.stages)).data
        self.prompts = array("d", [0]) * (PROMPT_ROWS * (3 + self.stages))

    def begin(self) -> None:
        """Start a step that has no sequences yet."""
        for index in range(self.sections[11]):
            self.registers[self.kept[index]] = 0
        self.groups[0] = self.groups[1] = 0

    def add(self, phase: int, count: float, query_len: float, context_len: float) -> None:
        """A group of like sequences. Phase 0 is prefill, and 1 is decode."""
        self.registers[2 + 3 * phase] = count
        self.registers[3 + 3 * phase] = query_len
        self.registers[4 + 3 * phase] = context_len
        self.groups[phase] += 1
        self._run(self.sections[6 * phase], self.sections[6 * phase + 1])

    def finish(self, admitted: float, mean_rank_tokens: float) -> float:
        """Fill `stage_us` and return its sum. 0 `mean_rank_tokens` says that all ranks are like this."""
        self.registers[0], self.registers[1] = admitted, mean_rank_tokens
        for section in range(2, len(self.sections) // 6):
            phase = self.sections[6 * section + 2]
            if self.sections[6 * section + 3] >= 0:
                self._run_remembered(section)
            elif phase < 0 or self.groups[phase] or self.earlier_groups[phase]:
                self._run(self.sections[6 * section], self.sections[6 * section + 1])
        self.earlier_groups[0], self.earlier_groups[1] = self.groups[0], self.groups[1]
        total_us = 0.0
        for stage in range(self.stages):
            self.stage_us[stage] = self.registers[self.outputs[stage]]
            total_us += self.stage_us[stage]
        return total_us

    def price_decodes(self, count: int, query_len: int, context_len: float) -> None:
        """Fill `stage_us` for a step of decodes alone, on the line between contexts 64 tokens apart."""
        interval = int(context_len / 64)
        row = ((count * 67 + interval) & (self.rows - 1)) * (1 + 2 * self.stages)
        key = count * 2.0**24 + interval + 1
        if self.decodes[row] != key:
            for end in range(2):
                self.one_group_us(1, count, query_len, 64.0 * (interval + end))
                for stage in range(self.stages):
                    self.decodes[row + 1 + 2 * stage + end] = self.stage_us[stage]
            self.decodes[row] = key
        share = context_len / 64 - interval
        for stage in range(self.stages):
            low_us = self.decodes[row + 1 + 2 * stage]
            self.stage_us[stage] = low_us + share * (self.decodes[row + 2 + 2 * stage] - low_us)

    def price_prompts(
        self, count: int, query_len: int, context_len: int, admitted: int, mean_rank_tokens: float
    ) -> None:
        """Fill `stage_us` for a step of like chunks alone, as a prefill pool takes again and again."""
        row = ((count + 7 * admitted + (query_len + 5 * context_len >> 6)) & (PROMPT_ROWS - 1)) * (
            3 + self.stages
        )
        counts, lengths = count * 2.0**26 + admitted, query_len * 2.0**26 + context_len
        is_known = self.prompts[row] == counts and self.prompts[row + 1] == lengths
        if is_known and self.prompts[row + 2] == mean_rank_tokens:
            for stage in range(self.stages):
                self.stage_us[stage] = self.prompts[row + 3 + stage]
            return
        self.begin()
        self.add(0, count, query_len, context_len)
        self.finish(admitted, mean_rank_tokens)
        self.prompts[row], self.prompts[row + 1], self.prompts[row + 2] = counts, lengths, mean_rank_tokens
        for stage in range(self.stages):
            self.prompts[row + 3 + stage] = self.stage_us[stage]

    def one_group_us(self, phase: int, count: float, query_len: float, context_len: float) -> float:
        """One batch through every stage."""
        self.begin()
        self.add(phase, count, query_len, context_len)
        return self.finish(0, 0)

    def iteration_us(self, count: float, query_len: float, context_len: float) -> float:
        """Until each of so many decodes has advanced once, if a pipeline takes them in even micro-batches."""
        parts = min(max(count, 1.0), float(self.stages))
        time_us = self.one_group_us(1, count / parts, query_len, context_len)
        for stage in range(self.stages):
            time_us = max(time_us, parts * self.stage_us[stage])
        return time_us

    def batch_us(self, query_lens: list[float], context_lens: list[float], most: float) -> float:
        """A sequence for each entry, or -1 if one is out of range. A query of one token is a decode.

        Decodes whose contexts lie between the same two powers of two are priced together, at their mean.
        """
        self.begin()
        for octave in range(len(self.octave_counts)):
            self.octave_counts[octave] = self.octave_contexts[octave] = 0
        for index in range(len(query_lens)):
            query_len, context_len = float(query_lens[index]), float(context_lens[index])
            if not (1 <= query_len <= most and 0 <= context_len <= most):
                return -1
            if query_len > 1:
                self.add(0, 1, query_len, context_len)
                continue
            octave = int(math.log2(max(context_len, 32.0)))
            self.octave_counts[octave] += 1
            self.octave_contexts[octave] += context_len
        for octave in range(len(self.octave_counts)):
            if self.octave_counts[octave]:
                self.add(
                    1,
                    self.octave_counts[octave],
                    1,
                    self.octave_contexts[octave] / self.octave_counts[octave],
                )
        return self.finish(0, 0)

    def _run_remembered(self, section: int) -> None:
        key = self.registers[self.sections[6 * section + 3]]
        first, end = self.sections[6 * section + 4], self.sections[6 * section + 5]
        slot = int(key)
        row = (section + first) * self.rows + (slot & (self.rows - 1)) * (1 + end - first)
        if self.remembered[row] == key + 1:
            for index in range(first, end):
                self.registers[self.kept[index]] = self.remembered[row + 1 + index - first]
        else:
            self._run(self.sections[6 * section], self.sections[6 * section + 1])
            for index in range(first, end):
                self.remembered[row + 1 + index - first] = self.registers[self.kept[index]]
            self.remembered[row] = key + 1

    def _run(self, start: int, end: int) -> None:
        """Operations are numbered as in `tape.OPERATIONS`."""
        for at in range(start, end, 4):
            operation = self.code[at]
            a = self.registers[self.code[at + 2]] * self.constants[at] + self.constants[at + 1]
            b = self.registers[self.code[at + 3]] * self.constants[at + 2] + self.constants[at + 3]
            if operation == 0:
                a += b
            elif operation == 1:
                a *= b
            elif operation == 2:
                a /= b
            elif operation == 3:
                a = a**b
            elif operation == 4:
                a = math.sqrt(a)
            elif operation == 5:
                a = max(a, b)
            elif operation == 6:
                a = min(a, b)
            elif operation == 7:
                a = 1.0 if a < b else 0.0
            elif operation == 8:
                a = 1.0 if a <= b else 0.0
            else:
                a //= b
            self.registers[self.code[at + 1]] = a
