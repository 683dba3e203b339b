"""A probe from start to end: what the server is, what will be sent, and the profile that comes of it."""

import asyncio
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple

import yaml

from tensor_cast.calibration.memory_fit import merged
from tensor_cast.calibration.probing.described import describe
from tensor_cast.calibration.probing.design import POOL_SHARE, Design
from tensor_cast.calibration.probing.endpoint import api_key, base_url
from tensor_cast.calibration.probing.identity import identify
from tensor_cast.calibration.probing.probe_runs import FAR_SLOWER, ProbeFit, fit_probe, run_of, typical_runs
from tensor_cast.calibration.probing.sending import Sender
from tensor_cast.calibration.serving_score import median_errors
from tensor_cast.errors import InputError

FIT_SHARE, LEAST_FIT_S, MOST_FIT_S = 0.2, 8, 30
"""So much of the time is kept for the fit."""
DOUBTFUL_PCT = {"tpot_ms": 10, "ttft_ms": 20}
"""A larger median error on the checks gets a warning, and three times as much gets no profile."""
MOST_SLOW_SHARE = 0.1


class Probed(NamedTuple):
    fit: ProbeFit
    profile: str
    """The text of its YAML file."""
    round_trip_ms: float
    warnings: list[str]

    @property
    def errors_pct(self) -> dict[str, float]:
        """The medians on the checks."""
        return median_errors(self.fit.after[-self.fit.checks :]) if self.fit.checks else {}


class Probe:
    def __init__(
        self, url: str, served_name: str | None, given: Mapping[str, Any], max_seconds: float
    ) -> None:
        """Ask the server what it is, which puts no load on it."""
        if "device" not in given:
            raise InputError("a server does not say what it runs on; give its `device`")
        server = asyncio.run(describe(url := base_url(url), served_name, given.get("engine")))
        self.placed, longest, kv_tokens, self._memory, self.warnings = identify(server, given)
        if api_key() and url.startswith("http:"):
            self.warnings.append("The key is sent unencrypted, since the address is not https.")
        fit_s = min(max(FIT_SHARE * max_seconds, LEAST_FIT_S), MOST_FIT_S)
        design = Design(self.placed.deployment, longest, kv_tokens, max_seconds - fit_s)
        self.sender = Sender(url, server, design, partial(run_of, placed=self.placed))
        self._max_seconds, self._was_interrupted = max_seconds, False

    def intent(self) -> str:
        design, pool = self.sender.design, self.placed.deployment
        return (
            f"{self.sender.url} is taken to serve {self.placed.scenario.model} with {pool.engine.name} on "
            f"{pool.num_devices} × {pool.device.name} ({pool.layout}). For at most {self._max_seconds:g} s, "
            f"it will be sent up to {design.most_in_flight:,} requests at once, with random prompts of up to "
            f"{design.most_prompt:,} tokens. They hold at most {POOL_SHARE:.0%} of its KV pool, and push "
            "cached prompts out of it."
        )

    def measure(self, progress: Callable[[int, int], None]) -> None:
        try:
            asyncio.run(self.sender.run(progress))
        except KeyboardInterrupt:
            if not self.sender.measured:
                raise
            self._was_interrupted = True

    def fit(self, progress: Callable[[int, int], None]) -> Probed:
        measured = self.sender.measured
        (fitted, slow_share), (checks, _) = (
            typical_runs([each for each in measured if (each.load.kind == "check") == is_check], self.placed)
            for is_check in (False, True)
        )
        if not fitted:
            raise InputError("no load ended in the time; raise `max_seconds`")
        fit = fit_probe(fitted, checks, progress)
        profile = fit.profile | {"factors": merged(*fit.profile["factors"], *self._memory)}
        text = f"# Written by `tcast probe` from {len(fitted)} loads.\n"
        text += yaml.safe_dump(profile, sort_keys=False)
        found = Probed(fit, text, 1e3 * self.sender.round_trip_s, [])
        found.warnings.extend(self._doubts(found, slow_share))
        return found

    def _doubts(self, found: Probed, slow_share: float) -> Iterator[str]:
        sender, errors = self.sender, found.errors_pct
        causes = "other traffic, a proxy, or settings that differ from those that it is taken to have"
        if slow_share > MOST_SLOW_SHARE:
            causes = "a host that it shares, since its speed changed between repeats"
            yield (
                f"The server's speed is not steady: {slow_share:.0%} of the repeats took over {FAR_SLOWER:g} "
                "times as long as others. The profile has its usual speed, and none of its slow spells."
            )
        for column, most_pct in DOUBTFUL_PCT.items():
            miss = f"The fit misses {column} by {errors.get(column, 0):.0f}% on loads that it has not seen"
            if errors.get(column, 0) > 3 * most_pct:
                raise InputError(f"{miss}, so no profile is written; the server may have {causes}")
            if errors.get(column, 0) > most_pct:
                yield f"{miss}. The server may have {causes}."
        designed = {load.name for load in (*sender.design.fitted(), *sender.design.checks())}
        if missing := designed - {each.load.name for each in sender.measured}:
            why = "It was interrupted" if self._was_interrupted else "The time ran out"
            yield f"{why} with {len(missing)} of {len(designed)} loads unmeasured, so the fit rests on less."
        if not sender.sees_other_traffic:
            yield "The server does not show its load, so other traffic would have gone unseen."
        replies = [reply for each in sender.measured for reply in each.replies]
        if sum(each.output_len for each in replies) > 1.2 * sum(each.chunks for each in replies):
            yield "Its chunks held several tokens. If that is because it speculates, the fit is wrong."
