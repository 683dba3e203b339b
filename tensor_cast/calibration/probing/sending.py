"""Sends a probe's loads, and stops as soon as the server has other traffic or starts to fail."""

import asyncio
import json
import random
from collections.abc import Callable, Iterator
from statistics import median
from typing import NamedTuple

from tensor_cast.calibration.probing.described import MODELS, Described, ServerActivity, activity
from tensor_cast.calibration.probing.design import Design, ProbeLoad, Send
from tensor_cast.calibration.probing.endpoint import Endpoint, Stream, now_s
from tensor_cast.calibration.probing.identity import SPECULATES
from tensor_cast.calibration.probing.timed_reply import TimedReply, read_reply
from tensor_cast.errors import InputError

MOST_ROUNDS, PINGS = 5, 7
PATIENCE, LEAST_PATIENCE_S = 10, 20
"""A load that takes so many times as long as it should, and at least so long, has hung."""
QUIET_S = 1
"""The server is watched for so long before anything is sent, and its counters may lag by as much."""
TIME_MARGIN = 1.3
"""A load is sent only if so many times its expected time are left."""
MOST_SLOWNESS = 20
TOKEN_IDS = range(1000, 30_000)
"""Tokenizers keep their special tokens before or after these."""
OWN_TOKENS_OF_A_PROBE = 8
"""A health check may generate a token from a short prompt, and does not count as traffic."""


class Measured(NamedTuple):
    load: ProbeLoad
    replies: list[TimedReply]


class Sender:
    """What it has measured stays in `measured`, whatever ends it."""

    def __init__(
        self, url: str, server: Described, design: Design, vet: Callable[[Measured], object]
    ) -> None:
        """`vet` raises if a load did not run as it was designed to."""
        self.url, self.server, self.design, self._vet = url, server, design, vet
        self.measured: list[Measured] = []
        self.round_trip_s, self.sees_other_traffic = 0.0, False
        vocabulary = design.pool.model.vocab_size
        self._token_ids = (
            TOKEN_IDS if vocabulary > TOKEN_IDS.stop else range(vocabulary // 4, vocabulary * 3 // 4)
        )
        self._random = random.Random()  # unseeded, or a second probe would hit the cache

    async def run(self, progress: Callable[[int, int], None]) -> None:
        self._begin_s = now_s()
        async with Endpoint.open(self.url) as self._endpoint:
            self.round_trip_s = median([await self._endpoint.round_trip_s(MODELS) for _ in range(PINGS)])
            await self._wait_for_quiet()
            await self._slowness()  # the first request may find the server cold
            if (slowness := await self._slowness()) > MOST_SLOWNESS:
                raise InputError(
                    f"the server is {slowness:.0f} times as slow as predicted; check the `device`"
                )
            self.design = self.design._replace(slowness=max(1, slowness))
            for load in self._loads():
                progress(round(now_s() - self._begin_s), round(self.design.seconds))
                if TIME_MARGIN * load.expected_s < self._left_s and (replies := await self._send(load)):
                    self._vet(measured := Measured(load, replies))
                    self.measured.append(measured)

    async def _slowness(self) -> float:
        """Return how many times as long as predicted one short request takes."""
        warm_up = self.design.warm_up()
        if not (replies := await self._send(warm_up)):
            raise InputError("the server finished no request in the time; raise `max_seconds`")
        return float(replies[0].times_s[-1] - replies[0].sent_s) / warm_up.expected_s

    def _loads(self) -> Iterator[ProbeLoad]:
        """Repeats fill the time between the checks, so that a slow spell of the host spoils only one."""
        fitted, checks = self.design.fitted(), self.design.checks()
        yield from fitted
        repeats = iter(fitted * (MOST_ROUNDS - 1))
        while checks:
            yield checks.pop(0)
            spare_s = self._left_s - TIME_MARGIN * sum(each.expected_s for each in checks)
            until_s = now_s() + spare_s / (len(checks) + 1)
            while now_s() < until_s and (load := next(repeats, None)):
                yield load

    @property
    def _left_s(self) -> float:
        return self._begin_s + self.design.seconds - now_s()

    async def _send(self, load: ProbeLoad) -> list[TimedReply] | None:
        """Return None if the time ran out."""
        bodies, room = list(map(self._body, load.sends)), asyncio.Semaphore(self.design.most_in_flight)
        patience_s, left_s, start_s = max(LEAST_PATIENCE_S, PATIENCE * load.expected_s), self._left_s, now_s()

        async def one(send: Send, body: bytes) -> Stream:
            await asyncio.sleep(start_s + send.at_s - now_s())
            async with room:
                return await self._endpoint.complete(body)

        try:
            async with asyncio.timeout(min(patience_s, left_s)), asyncio.TaskGroup() as group:
                tasks = [group.create_task(one(*each)) for each in zip(load.sends, bodies, strict=True)]
        except ExceptionGroup as failures:
            raise failures.exceptions[0] from None
        except TimeoutError:
            if min(patience_s, left_s) > PATIENCE * load.expected_s / 2 + QUIET_S:
                waited_s = now_s() - start_s
                raise InputError(
                    f"the server hangs: a load that should take {load.expected_s:.2g} s had not ended after "
                    f"{waited_s:.0f} s"
                ) from None
            return None
        replies = [read_reply(task.result(), self.round_trip_s) for task in tasks]
        await self._account_for(replies)
        return replies

    def _body(self, send: Send) -> bytes:
        body = {
            "model": self.server.served_name,
            "prompt": self._random.choices(self._token_ids, k=send.input_len),
            "max_tokens": send.output_len,
            "ignore_eos": True,
            "stream": True,
            "stream_options": {"include_usage": True, "continuous_usage_stats": True},
        }
        return json.dumps(body | dict(self.server.table.request)).encode()

    async def _wait_for_quiet(self) -> None:
        self._seen = first = await activity(self._endpoint, self.server.table)
        self.sees_other_traffic = first.in_flight is not None or first.prompt_tokens is not None
        if self.sees_other_traffic:
            await asyncio.sleep(QUIET_S)
            await self._account_for([])

    async def _account_for(self, replies: list[TimedReply]) -> None:
        """Raise unless the server has done just what it was sent since it was last asked."""
        if not self.sees_other_traffic:
            return
        sent, deadline_s = sum(each.input_len for each in replies), now_s() + QUIET_S * bool(replies)
        while True:
            seen = await activity(self._endpoint, self.server.table)
            extra = _extra_tokens(self._seen, seen, sent, self.server.table.counter_digits)
            is_short = extra < -sent / 10 - OWN_TOKENS_OF_A_PROBE
            if not (seen.in_flight or is_short) or now_s() >= deadline_s:
                break
            await asyncio.sleep(QUIET_S / 10)
        # A gauge may still show the last load, where a counter shows that nothing else came.
        is_busy = (seen.in_flight or 0) > (len(replies) if self.server.table.has_stale_gauges else 0)
        if is_busy or extra > OWN_TOKENS_OF_A_PROBE:
            raise InputError(
                "the server has other traffic, which a probe would slow and be slowed by; probe a replica "
                "that is out of rotation, or calibrate on its telemetry"
            )
        if is_short:
            raise InputError(
                "the server's metrics count fewer tokens than it was sent, so it has restarted or the `url` "
                "spreads requests over several servers; probe one of them at its own address"
            )
        if (seen.drafts or 0) > (self._seen.drafts or 0):
            raise InputError(SPECULATES)
        self._seen = seen


def _extra_tokens(before: ServerActivity, after: ServerActivity, sent: int, digits: int) -> float:
    """Return the prompt tokens that were counted beyond those sent, where rounding cannot explain them."""
    if after.prompt_tokens is None:
        return 0
    # A counter with labels appears with its first count.
    extra = after.prompt_tokens - (before.prompt_tokens or 0) - sent
    last_digit = 10.0 ** (len(f"{after.prompt_tokens:.0f}") - digits)
    return 0 if abs(extra) <= last_digit else extra
