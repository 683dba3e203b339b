"""How far a fixed rate of arrivals magnifies an error in the speed of a step."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tensor_cast.batch import Number
from tensor_cast.serving.deployment.deployed import Deployment

_LIGHTER_LOADS = np.geomspace(1e-4, 1, 200)
"""Shares of the requests that run at once."""


@dataclass(frozen=True, eq=False)
class LoadFeedback:
    """At a fixed rate, slower steps hold more requests, which slows them again."""

    pool: Deployment
    context: Number
    running: float
    """The mean number of requests in a replica."""
    step_ms: float
    """The mean time between a request's steps, with its share of the steps that carry prompts."""

    @cached_property
    def gain(self) -> float:
        """Percent of latency for each percent that steps are slower."""
        return max(1, self.step_ms / float(self._fixed_ms(self.running)))

    def share_of_rate_within(self, most_gain: float) -> float:
        """Return the share of the rate up to which the gain stays within `most_gain`.

        Prompts take a share of the time that is in proportion to the rate, and Little's law gives the rate
        that keeps so many requests running.
        """
        running = self.running * _LIGHTER_LOADS
        decode_ms = np.asarray(self._decode_ms(1 + running))
        decode_ms *= min(1, self.step_ms / decode_ms[-1])
        step_ms = decode_ms + (self.step_ms - decode_ms[-1]) * _LIGHTER_LOADS
        shares = _LIGHTER_LOADS * self.step_ms / step_ms
        return float(shares.min(where=step_ms > most_gain * self._fixed_ms(running), initial=1))

    def _fixed_ms(self, running: Number) -> Number:
        """Return the part of a step that further requests do not add to.

        With experts it grows with the batch, since those already read come free to the next request.
        """
        half = np.maximum(1, running / 2)
        alone_ms, smaller_ms, larger_ms = map(self._decode_ms, (1, half, 3 * half))
        return np.maximum(alone_ms, smaller_ms - (larger_ms - smaller_ms) / 2)

    def _decode_ms(self, batch: Number) -> Number:
        return np.interp(batch, *self._curve)

    @cached_property
    def _curve(self) -> tuple[Number, Number]:
        """Batches that double, and their steps. Those between are padded, which would make the gain jump."""
        batches = 2.0 ** np.arange(3 + math.ceil(math.log2(1 + self.running)))
        return batches, self.pool.decode_ms(batches, self.context)
