"""How far a measurement may lie from a prediction, by the kind of question."""

import math
from collections.abc import Iterable, Set
from functools import cached_property
from typing import Annotated, Literal, NamedTuple, get_args

from pydantic import Field

from tensor_cast.spec.conditions import Amount, Condition, ProfilePart
from tensor_cast.spec.fields import Count, Positive

Measure = Literal[
    "ttft", "ttft_tail", "tpot", "tpot_tail", "e2e", "throughput", "kv_pool", "step", "memory", "reserved"
]
"""The last three are of training: the time of a step, and its allocated and its reserved memory."""

COVERAGE = 0.8
_LOGIT = math.log((1 + COVERAGE) / (1 - COVERAGE))
WIDEST = math.log(10)
"""A run that is further off has stalled, by seconds whatever its prediction."""
FEATURES = {
    "one_pass": "a model that does not generate",
    "encoder_decoder": "an encoder-decoder",
    "images": "images in prompts",
    "pp": "pipeline stages",
    "cp": "context parallelism",
    "dcp": "a KV cache that is split by dcp",
    "sequence_parallel": "sequence parallelism",
    "o_proj_tp": "an output projection with a degree of its own",
    "enable_eplb": "balanced experts",
    "shared_expert_ranks": "shared experts on ranks of their own",
    "micro_batches": "overlapped micro-batches",
    "speculation": "speculation",
    "ngram": "n-gram drafts",
    "lora": "LoRA adapters",
    "kv_offload": "KV offload",
    "cpu_offload": "weights in the host's memory",
    "sessions": "sessions",
    "enforce_eager": "enforce_eager",
    "without_aiter": "AMD's devices without AITER",
    "two_pools": "separate prefill and decode pools",
    "long_context": "prompts of over 32,768 tokens",
    "what_if": "a device with these figures",
}
"""Traits that change how a deployment runs, so that only runs which have them can vouch for it."""
PRIOR_RUNS = 3
"""A user's own error narrows or widens a range as if the shipped one rested on so many of their runs."""
LEAST_OWN_ERROR = 0.01
"""A fit that meets its runs more closely does not narrow a range further."""
_SIDE_OVER_MEDIAN = _LOGIT / math.log(3)  # half of all errors lie within odds of 3 to 1
_TAILS: dict[Measure, Measure] = {"ttft_tail": "ttft", "tpot_tail": "tpot"}
_SCALED_AS: dict[Measure, Measure] = {**_TAILS, "e2e": "tpot"}
Difference = Literal["device", "family", "model", "weights", "layout", "era", "tuning"]
"""The kinds of trait in which two questions may differ, and still share a part of their error."""
OF_LATENCIES = ("ttft", "ttft_tail", "tpot", "tpot_tail", "e2e")


class Range(NamedTuple):
    """Of the logarithm of a measurement over its prediction; for the KV pool, of their difference in GiB."""

    below: float
    above: float
    """One measurement in ten lies further out, on each side."""
    median: float

    def odds_below(self, margin: float) -> float:
        """That a measurement lies below the prediction plus `margin`. Each side has a logistic tail."""
        return (1 + math.tanh(_LOGIT * margin / (self.above if margin > 0 else self.below) / 2)) / 2

    def margin_for(self, odds: float) -> float:
        """The inverse of `odds_below`, from even odds up."""
        return self.above * math.log(odds / (1 - odds)) / _LOGIT

    def times(self, factor: float) -> "Range":
        return Range(*(factor * each for each in self))

    @property
    def reach(self) -> float:
        """The mean of its two sides."""
        return (self.below + self.above) / 2

    @property
    def inverse(self) -> "Range":
        return Range(self.above, self.below, self.median)


def range_of_ratio(first: Range, second: Range, correlation: float) -> float:
    """Return how far the logarithm of the ratio of two measurements may lie from that of their predictions.

    The error that the two share cancels. One ratio in ten lies further out, on each side.
    """
    return math.sqrt(max(0, first.reach**2 + second.reach**2 - 2 * correlation * first.reach * second.reach))


def differs(first: Set[str], second: Set[str], kind: str) -> bool:
    """Return whether both have a trait of this kind, and share none."""
    ours, theirs = ({trait for trait in each if trait.startswith(f"{kind}=")} for each in (first, second))
    return bool(ours and theirs) and ours.isdisjoint(theirs)


def differences(first: Set[str], second: Set[str]) -> list[Difference]:
    kinds = [kind for kind in get_args(Difference) if differs(first, second, kind)]
    return [kind for kind in kinds if kind != "device" or "family" not in kinds]


class Spread(Condition):
    """A range is the product of those whose traits hold."""

    below: Positive = 1
    above: Positive = 1
    median: Positive = 1


def product_of(spreads: Iterable[Spread], traits: Set[str]) -> Range:
    holding = [spread for spread in spreads if spread.holds(traits)]
    return Range(*(math.prod(getattr(each, name) for each in holding) for name in Range._fields))


class OwnErrors(Condition):
    """Median errors of a user's fit, on the runs that it left out, before their load widened them."""

    runs: Count | None = None
    ttft_pct: Amount | None = None
    tpot_pct: Amount | None = None
    throughput_pct: Amount | None = None
    ttft_tail_pct: Amount | None = None
    tpot_tail_pct: Amount | None = None
    e2e_pct: Amount | None = None
    step_pct: Amount | None = None
    ttft_tail_high_pct: Amount | None = None
    """Nine of ten measured tails of TTFT lay no further above their prediction.

    A fit cannot lengthen a tail alone, so it often misses every run's by about as much.
    """


def _scales(shipped: Range, own_median: float, runs: int | None, own_above: float | None) -> Range:
    """Return the factors on a shipped range that a user's own median error gives.

    Each side moves by itself, since the long upper side of a shipped range is of other sites' stalls.
    """
    ratio = own_median / shipped.median
    if not runs:
        return Range(ratio, ratio, ratio)
    own_side, weight = _SIDE_OVER_MEDIAN * max(own_median, LEAST_OWN_ERROR), runs / (runs + PRIOR_RUNS)
    above = own_side if own_above is None else max(own_above, own_median, _SIDE_OVER_MEDIAN * LEAST_OWN_ERROR)
    return Range((own_side / shipped.below) ** weight, (above / shipped.above) ** weight, ratio)


class Accuracy(ProfilePart):
    measured: tuple[str, ...] = ()
    """The engines, vendors and features of which there were enough runs."""
    spreads: dict[Measure, tuple[Spread, ...]] = Field(default={})
    correlations: dict[Difference, Annotated[float, Field(ge=0, le=1)]] = Field(default={})
    """Of the errors of two runs on one site that differ only in this.

    Another family is another device too.
    """
    own: tuple[OwnErrors, ...] = ()
    """The last that holds counts."""

    def why_not_validated(self, traits: Set[str]) -> str | None:
        if "made_up" in traits:
            return "the device is made up"
        if (own := self.own_errors(traits)) and own.runs:
            return None
        for trait in sorted(traits - set(self.measured), key=lambda trait: trait.partition("=")[0]):
            kind, _, name = trait.partition("=")
            subjects = {
                "engine": f"the {name} engine",
                "vendor": "a device of this vendor",
                "vendor_runs": "this kind of model on this vendor's devices",
            }
            if subject := FEATURES.get(trait) or subjects.get(kind):
                return f"too few published runs measure {subject}"
        return None

    def own_errors(self, traits: Set[str]) -> OwnErrors | None:
        return next((errors for errors in reversed(self.own) if errors.holds(traits)), None)

    def ranges(self, traits: frozenset[str], load_gain: float = 1) -> dict[Measure, Range]:
        """`load_gain` is how many times an error in the speed of a step shows in latencies."""
        if not self.own:
            traits &= self._telling_traits
        if traits not in self._ranges:
            ranges = {measure: self._range(measure, traits) for measure in self.spreads}
            for tail, usual in _TAILS.items():  # a tail cannot lie below the rest
                if tail in ranges:
                    ranges[tail] = ranges[tail]._replace(above=max(ranges[tail].above, ranges[usual].above))
            self._ranges[traits] = ranges
        return {
            measure: errors.times(load_gain) if measure in OF_LATENCIES else errors
            for measure, errors in self._ranges[traits].items()
        }

    def correlation(self, first: Set[str], second: Set[str]) -> float:
        """Return how much of their error two questions share. It fades with each way in which they differ."""
        if differs(first, second, "engine"):
            return 0
        return math.prod(self.correlations.get(kind, 0) for kind in differences(first, second))

    def _range(self, measure: Measure, traits: Set[str]) -> Range:
        """A user's own errors scale a range as far as the question shares its error with their runs."""
        shipped = self._shipped(measure, traits)
        own, correlation = self._nearest_own(traits)
        like = (
            measure if getattr(own, f"{measure}_pct", None) is not None else _SCALED_AS.get(measure, measure)
        )
        error_pct = getattr(own, f"{like}_pct", None)
        if own is None or error_pct is None:
            return shipped
        high_pct = own.ttft_tail_high_pct if like == "ttft_tail" else None
        above = None if high_pct is None else math.log1p(high_pct / 100)
        scales = _scales(self._shipped(like, traits), math.log1p(error_pct / 100), own.runs, above)
        faded = (math.sqrt((correlation * scale) ** 2 + 1 - correlation**2) for scale in scales)
        return Range(*(width * scale for width, scale in zip(shipped, faded, strict=True)))

    def _nearest_own(self, traits: Set[str]) -> tuple[OwnErrors | None, float]:
        if own := self.own_errors(traits):
            return own, 1
        near = [
            (each, self.correlation(set(each.when), traits))
            for each in self.own
            # Without a family, it is of a fit whose factors are for its own device alone.
            if any(trait.startswith("family=") for trait in each.when)
            if FEATURES.keys() & each.when <= traits and (FEATURES.keys() & each.unless).isdisjoint(traits)
        ]
        return max(near, key=lambda pair: pair[1], default=(None, 0))

    def _shipped(self, measure: Measure, traits: Set[str]) -> Range:
        widths = product_of(self.spreads[measure], traits)
        return Range(*(width if measure == "kv_pool" else min(width, WIDEST) for width in widths))

    @cached_property
    def _telling_traits(self) -> frozenset[str]:
        conditions = [spread for spreads in self.spreads.values() for spread in spreads]
        return frozenset(trait for each in conditions for trait in (*each.when, *each.unless))

    @cached_property
    def _ranges(self) -> dict[frozenset[str], dict[Measure, Range]]:
        return {}
