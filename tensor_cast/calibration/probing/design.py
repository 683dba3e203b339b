"""The loads of a probe. Each stresses other terms of a step, and is sized for the server and the time."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple

import numpy as np

from tensor_cast.serving.deployment.deployed import Deployment

MOST_BATCH, MOST_PROMPT, SHORT_PROMPT = 128, 8192, 32
"""The batch is that of one scheduler."""
POOL_SHARE = 0.5
"""No load holds more of the KV pool."""
LOAD_SHARE = 0.02
"""The share of the probe's time that the prompts of one load may take."""
PROMPT_SIZES, BATCH_SIZES, TIMED_STEPS = 8, 6, 24
MIXED_PROMPTS = ((3, 1), (10, 0.1))
"""How many prompts come beside a batch, and their share of the longest.

Short ones tell what it costs to admit a request from what it costs to read its tokens.
"""
CHECK_SHARE, CHECK_REQUESTS = 0.04, 200
"""Each check takes about this share of the probe's time, with at most so many requests."""
CHECK_USES = (0.3, 0.5, 0.7)
"""The rate of each check, as a share of what the server could sustain."""


class Send(NamedTuple):
    at_s: float
    input_len: int
    output_len: int


class ProbeLoad(NamedTuple):
    kind: Literal["prompt", "decode", "mixed", "check"]
    name: str
    sends: Sequence[Send]
    expected_s: float


class Design(NamedTuple):
    pool: Deployment
    longest: int
    """The longest request that the server accepts."""
    kv_tokens: float
    """What the KV pool of one scheduler holds."""
    seconds: float
    slowness: float = 1
    """How many times as long as predicted the server has been seen to take."""

    @property
    def most_in_flight(self) -> int:
        roomy = POOL_SHARE * self.kv_tokens // (SHORT_PROMPT + 2 * TIMED_STEPS)
        return max(1, int(min(self.pool.max_num_seqs, MOST_BATCH, roomy))) * self.pool.ranks

    @property
    def most_prompt(self) -> int:
        return int(min(MOST_PROMPT, self.longest - 8, POOL_SHARE * self.kv_tokens))

    def warm_up(self) -> ProbeLoad:
        return self._decode(1, min(4 * SHORT_PROMPT, self._context_for(1)))

    def fitted(self) -> list[ProbeLoad]:
        """The kinds take turns, so that a probe that is cut short has some of each."""
        longest = self._largest(self.most_prompt, lambda tokens: self._prompt_s(tokens) <= self._load_s)
        prompts = list(map(self._prompt, _ladder(SHORT_PROMPT // 2, longest, PROMPT_SIZES)))
        most = self._most_batch
        batches = [self._decode(size, SHORT_PROMPT) for size in _ladder(1, most, BATCH_SIZES)]
        for size in _ladder(1, most, 3):
            if (context := self._context_for(size)) >= 3 * SHORT_PROMPT:
                batches.append(self._decode(size, context))
        sizes = _ladder(1, most - 1, 3)[-2:] if most > 1 else []
        mixed = [self._mixed(size, count, share) for count, share in MIXED_PROMPTS for size in sizes]
        turns = [(place, load) for kind in (prompts, batches, mixed) for place, load in enumerate(kind)]
        return [load for _, load in sorted(turns, key=lambda turn: turn[0])]

    def checks(self) -> list[ProbeLoad]:
        return list(map(self._open_loop, CHECK_USES))

    @property
    def _load_s(self) -> float:
        return LOAD_SHARE * self.seconds

    @property
    def _most_batch(self) -> int:
        def is_quick(size: int) -> bool:
            return (
                size * self._prompt_s(SHORT_PROMPT) + TIMED_STEPS * self._step_s(size, 64) <= 2 * self._load_s
            )

        return self._largest(self.most_in_flight // self.pool.ranks, is_quick)

    def _prompt(self, tokens: int) -> ProbeLoad:
        """Its one token comes with the end of its reply, however the server merges chunks."""
        return ProbeLoad(
            "prompt", f"A lone prompt of {tokens:,}", [Send(0, tokens, 1)], self._prompt_s(tokens)
        )

    def _decode(self, size: int, context: int) -> ProbeLoad:
        output_len = self._output_len(size, context)
        return ProbeLoad(
            "decode",
            f"{size:,} decoding after {context:,}",
            [Send(0, context, output_len)] * size * self.pool.ranks,
            size * self._prompt_s(context) + output_len * self._step_s(size, context),
        )

    def _output_len(self, size: int, context: int) -> int:
        """The first request has to go on until the last has been sent and read, and then be timed."""
        sending_steps = 0.003 * size * self.pool.ranks / self._step_s(1, context)
        reading_steps = size * context / self.pool.max_num_batched_tokens
        timed_steps = max(TIMED_STEPS, min(0.4, self._load_s / 2) / self._step_s(size, context))
        wanted = math.ceil(sending_steps + 2 * reading_steps + 4 + timed_steps)
        return min(wanted, int(self._room(size)) - context)

    def _context_for(self, size: int) -> int:
        def suits(context: int) -> bool:
            has_room = self._output_len(size, context) < self._room(size) - context - 1
            return has_room and size * self._prompt_s(context) <= self._load_s

        return self._largest(self.most_prompt, suits)

    def _mixed(self, size: int, count: int, share: float) -> ProbeLoad:
        """Prompts come, one after another, while a batch decodes."""
        most = int(min(self.most_prompt / 4, POOL_SHARE * self.kv_tokens / 6))
        longest = self._largest(most, lambda each: self._prompt_s(each) <= self._load_s / 5)
        tokens = math.ceil(share * longest)
        step_s, prompt_s = self._step_s(size, 64), self._prompt_s(tokens)
        begin_s = size * (self._prompt_s(SHORT_PROMPT) + 0.003 * self.pool.ranks) + 4 * step_s
        gap_s = 1.5 * prompt_s + 4.3 * step_s
        output_len = min(
            math.ceil((begin_s + count * (gap_s - prompt_s)) / step_s) + 8,
            int(self._room(2 * size)) - SHORT_PROMPT,
        )
        sends = [Send(0, SHORT_PROMPT, max(2, output_len))] * size * self.pool.ranks
        sends += [Send(begin_s + turn * gap_s, tokens, 1) for turn in range(count)]
        name = f"{count} prompts of {tokens:,} beside {size:,} decoding"
        return ProbeLoad("mixed", name, sends, begin_s + count * prompt_s + output_len * step_s)

    def _open_loop(self, use: float) -> ProbeLoad:
        """Requests of uneven lengths come at random times, as no fitted load has them."""
        seconds, size = min(CHECK_SHARE * self.seconds, 10), max(1, self._most_batch // 2)
        room = self._room(self.most_in_flight // self.pool.ranks)
        input_len = self._largest(int(min(1024, room / 3)), lambda each: self._prompt_s(each) <= seconds / 25)
        output_len = int(np.clip(seconds / 8 / self._step_s(size, input_len), 16, max(2, min(128, room / 3))))
        request_s = self._prompt_s(input_len) + output_len * self._step_s(size, input_len) / size
        rate = use * self.pool.ranks / request_s
        count, random = (
            int(np.clip(rate * seconds, 6, CHECK_REQUESTS)),
            np.random.default_rng(round(100 * use)),
        )
        times_s = np.sort(random.uniform(0, count / rate, count))
        lengths = np.ceil(random.uniform(0.5, 1.5, (count, 2)) * (input_len, output_len)).astype(int).tolist()
        sends = [Send(float(at_s), *pair) for at_s, pair in zip(times_s - times_s[0], lengths, strict=True)]
        last_s = 1.5 * (self._prompt_s(input_len) + output_len * self._step_s(size, input_len))
        return ProbeLoad("check", f"{count} requests at {rate:.2g} a second", sends, sends[-1].at_s + last_s)

    def _room(self, requests: int) -> float:
        """Return the tokens that each of so many requests on one scheduler may hold."""
        return min(self.longest - 8, POOL_SHARE * self.kv_tokens / requests)

    def _prompt_s(self, tokens: int) -> float:
        budget = self.pool.max_num_batched_tokens
        chunks = (self.pool.prefill_ms(min(budget, tokens - done), done) for done in range(0, tokens, budget))
        return self.slowness * float(sum(chunks)) / 1e3

    def _step_s(self, size: int, context: int) -> float:
        return self.slowness * float(self.pool.decode_ms(size * self.pool.layout.attention_dp, context)) / 1e3

    @staticmethod
    def _largest(most: int, holds: Callable[[int], bool]) -> int:
        return next(filter(holds, _falling(most)), 1)


def _falling(most: int) -> Iterator[int]:
    while most > 1:
        yield most
        most = int(most * 0.8)


def _ladder(least: int, most: int, rungs: int) -> list[int]:
    return sorted({round(each) for each in np.geomspace(min(least, most), most, rungs)})
