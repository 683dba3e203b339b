"""What one forward pass works on."""

from collections.abc import Iterable
from typing import Any, NamedTuple, TypeAlias

from tensor_cast.tape import maximum, sum_over

# A float, a NumPy array or a stand-in on a tape; the arithmetic is written once for all.
Number: TypeAlias = Any


class Sequences(NamedTuple):
    """`count` sequences that each add `query_len` tokens to `context_len` cached ones."""

    count: Number
    query_len: Number
    context_len: Number


def has_any(groups: Iterable[Sequences]) -> Number:
    """As a factor of 0 or 1, since a tape's step has both phases whether or not they have sequences."""
    return sum_over(group.count for group in groups) > 0


def tokens_of(groups: Iterable[Sequences]) -> Number:
    return sum_over(group.count * group.query_len for group in groups)


class Step(NamedTuple):
    """One attention rank's batch. Counts may be fractional (a mean) or arrays (many steps at once)."""

    prefill: tuple[Sequences, ...] = ()
    decode: tuple[Sequences, ...] = ()
    padded_tokens: Number | None = None
    """Rows that the dense kernels run on, where the engine pads the batch."""
    mean_rank_tokens: Number | None = None
    """Tokens of the average attention rank, which the experts see; by default as many as here."""

    @property
    def tokens(self) -> Number:
        if self.padded_tokens is not None:
            return self.padded_tokens
        return tokens_of(self.prefill + self.decode)

    @property
    def sequences(self) -> Number:
        return sum_over(group.count for group in self.prefill + self.decode)

    @property
    def sampled(self) -> Number:
        """Positions that need logits: the last of each prompt chunk and every decoded one."""
        prompts = sum_over(group.count for group in self.prefill)
        return prompts + tokens_of(self.decode)

    def shared_by(self, ranks: int, repeats_decodes: bool = False) -> "Step":
        """A rank takes an early and a late part of each prompt, which see as many keys as the middle."""
        if ranks == 1:
            return self
        prefill = tuple(
            Sequences(count, query_len / ranks, context_len + query_len * (1 - 1 / ranks) / 2)
            for count, query_len, context_len in self.prefill
        )
        decode = (
            self.decode if repeats_decodes else tuple(g._replace(count=g.count / ranks) for g in self.decode)
        )
        tokens = self.tokens - (tokens_of(self.prefill + self.decode) - tokens_of(prefill + decode))
        # Copies of one token reach the same experts.
        mean_tokens = (self.tokens if self.mean_rank_tokens is None else self.mean_rank_tokens) / ranks
        return Step(prefill, decode, maximum(tokens, 1), mean_tokens)
