"""Says how far two devices differ, with the range of that difference."""

import math
from collections.abc import Sequence

from tensor_cast.results.result import Result
from tensor_cast.results.serving_result import ServingResult
from tensor_cast.results.speed_figures import Throughput
from tensor_cast.uncertainty.accuracy import Measure, range_of_ratio

CLOSE_RATIO = 1.2


def differences_from_the_first(results: Sequence[Result]) -> list[str]:
    """Return a sentence for each further device that keeps up with the load, and whose ranges are known."""
    known = [
        each
        for each in results
        if isinstance(each, ServingResult) and each.deployment.generates
        if not each.deployment.accuracy.why_not_validated(each.served.traits)
        if not (each.served.has_timed_arrivals and each.served.is_queued)
    ]
    return [sentence for each in known[1:] if (sentence := _difference(each, known[0]))]


def _difference(result: ServingResult, base: ServingResult) -> str:
    """Where arrivals set the throughput, devices differ in how fast each user gets tokens."""
    is_paced = result.served.is_paced or base.served.is_paced
    measure: Measure = "tpot" if is_paced else "throughput"
    key = Throughput.output_tokens_per_s_per_user if is_paced else Throughput.output_tokens_per_s
    ours, theirs = result.to_record()[key], base.to_record()[key]
    name, other = result.scenario.device, base.scenario.device
    if not ours or not theirs:
        return ""
    correlation = base.deployment.accuracy.correlation(result.served.traits, base.served.traits)
    reach = range_of_ratio(result.served.ranges[measure], base.served.ranges[measure], correlation)
    ratio = ours / theirs
    low, high = ratio * math.exp(-reach), ratio * math.exp(reach)
    what = "tokens/s for each user" if is_paced else "output tokens/s"
    if low < 1 < high:
        verdict = (
            "are too close to call" if max(ratio, 1 / ratio) < CLOSE_RATIO else "might come in either order"
        )
        return (
            f"{name} and {other} {verdict}: {name} gives {ratio - 1:+.0%} {what}, likely "
            f"{low - 1:+.0%} to {high - 1:+.0%}."
        )
    near, far = sorted(abs(end - 1) for end in (low, high))
    direction = "more" if ratio > 1 else "fewer"
    return (
        f"{name} gives {abs(ratio - 1):.0%} {direction} {what} than {other}, likely {100 * near:.0f} to "
        f"{far:.0%}."
    )
