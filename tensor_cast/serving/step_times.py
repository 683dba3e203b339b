"""Step times for a replay, which asks for steps of the same few forms many thousands of times."""

from collections import Counter
from collections.abc import Sequence

from tensor_cast.formula import Formula
from tensor_cast.serving.deployment import Deployment
from tensor_cast.step import Number, Sequences, Step

WORTH_A_FORMULA = 300
"""Making one takes as long as pricing about this many steps without it."""
MOST_CHUNKS = 3


class StepTimes:
    """`Deployment.round_us`, by a formula for each form of step that has come up often."""

    def __init__(self, deployment: Deployment) -> None:
        self.deployment = deployment
        self.query_len = 1 + deployment.speculative_tokens
        self.asked: Counter[tuple[int, bool, bool]] = Counter()
        self.formulas: dict[tuple[int, bool, bool], Formula] = {}

    def round_us(
        self, chunks: Sequence[Sequences], decodes: int, context: float, admitted: int, mean_tokens: float
    ) -> float:
        """`mean_tokens` are those of the average attention rank, or 0 if it has as many as this one."""
        tokens = decodes * self.query_len
        sizes = [decodes, context, admitted, mean_tokens]
        for _, query_len, context_len in chunks:
            tokens += query_len
            sizes += query_len, context_len
        form = len(chunks), decodes > 0, mean_tokens > 0
        if formula := self.formulas.get(form):
            return formula.of_scalars(tokens, *sizes)
        self.asked[form] += 1
        if self.asked[form] == WORTH_A_FORMULA and len(chunks) <= MOST_CHUNKS:
            self.formulas[form] = Formula(lambda *sizes: self._round_us(form, *sizes), 1 + len(sizes))
        return float(self._round_us(form, tokens, *sizes))

    def _round_us(self, form: tuple[int, bool, bool], *sizes: Number) -> Number:
        """The tokens come first, since most of a step depends on nothing else."""
        _, any_decodes, uneven = form
        tokens, decodes, context, admitted, mean_tokens, *lengths = sizes
        prefill = tuple(Sequences(1, *chunk) for chunk in zip(lengths[::2], lengths[1::2], strict=True))
        decode = (Sequences(decodes, self.query_len, context),) if any_decodes else ()
        step = Step(prefill, decode, tokens, mean_tokens if uneven else None)
        return self.deployment.round_us(step, admitted if prefill else 0)
