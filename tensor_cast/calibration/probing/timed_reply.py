"""Reads a streamed reply into the times at which its tokens came. Counts are the server's own."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from tensor_cast.calibration.probing.endpoint import Stream, quoted
from tensor_cast.calibration.probing.identity import SPECULATES
from tensor_cast.errors import InputError
from tensor_cast.workload.requests import Floats

LEAST_CHUNKS_PER_TOKEN = 0.9
"""A token that ends within a character waits for the next, so a few chunks hold two."""
MOST_CACHED_TOKENS = 4
"""The tokens that a server puts before every prompt may come from its cache."""
_RUNNING_COUNTS = (("usage", "completion_tokens"), ("timings", "predicted_n"))


class TimedReply(NamedTuple):
    sent_s: float
    input_len: int
    output_len: int
    times_s: Floats
    """When tokens came, less the network's round trip."""
    counts: Floats
    """How many had come by each of those times."""
    chunks: int

    @property
    def first_token_s(self) -> float:
        """A first chunk of several tokens came after the first of them was made."""
        if len(self.times_s) < 2:
            return float(self.times_s[0])
        pace_s = np.median(np.diff(self.times_s) / np.diff(self.counts))
        return float(max(self.sent_s, self.times_s[0] - (self.counts[0] - 1) * pace_s))

    @property
    def ttft_ms(self) -> float:
        return 1e3 * (self.first_token_s - self.sent_s)

    @property
    def tpot_ms(self) -> float | None:
        later = self.output_len - 1
        return 1e3 * (float(self.times_s[-1]) - self.first_token_s) / later if later else None


def read_reply(stream: Stream, round_trip_s: float) -> TimedReply:
    try:
        return _reply(stream, round_trip_s)
    except InputError:
        raise
    except (ValueError, TypeError, AttributeError, LookupError, RecursionError, OverflowError):
        raise InputError(
            "the server's reply is not a stream of completions, as OpenAI's API has them"
        ) from None


def _reply(stream: Stream, round_trip_s: float) -> TimedReply:
    events = list(_events(stream))
    for _, event in events:
        if problem := event.get("error"):
            raise InputError(f"the server failed within a reply: {quoted(problem)}")
    choices = [(time_s, event, event["choices"][0]) for time_s, event in events if event.get("choices")]
    reasons = {choice.get("finish_reason") for *_, choice in choices} - {None}
    if not reasons or not reasons <= {"length", "stop"}:
        raise InputError("the server dropped a stream before its reply had ended")
    usage = next((event["usage"] for _, event in reversed(events) if event.get("usage")), None)
    if not usage:
        raise InputError("the server reports no usage in its streams, so their tokens cannot be counted")
    input_len, output_len = int(usage["prompt_tokens"]), max(1, int(usage["completion_tokens"]))
    if ((usage.get("prompt_tokens_details") or {}).get("cached_tokens") or 0) > MOST_CACHED_TOKENS:
        raise InputError("the server found a random prompt in its cache, so it does not read what it is sent")
    if any((event.get("timings") or {}).get("draft_n") for _, event in events):
        raise InputError(SPECULATES)

    # A last chunk may say only that the reply has ended.
    chunks = [each for each in choices if each[2].get("text") or not each[2].get("finish_reason")] or choices
    counts = [_running_count(event) for _, event, _ in chunks]
    if not all(counts):
        if len(chunks) < LEAST_CHUNKS_PER_TOKEN * output_len - 1:
            raise InputError(
                f"the server merged {output_len} tokens into {len(chunks)} chunks, and does not say how "
                "many each holds; probe it with no proxy in between, and with a stream interval of 1"
            )
        counts = np.linspace(1, output_len, len(chunks)).tolist()
    # Of chunks that came together, only the last is as new as its time.
    by_time = {time_s: count for (time_s, *_), count in zip(chunks, counts, strict=True)}
    rising, places = np.unique(list(by_time.values()), return_index=True)
    times_s = np.array(list(by_time))[places] - round_trip_s
    return TimedReply(stream.sent_s, input_len, output_len, times_s, rising, len(chunks))


def _events(stream: Stream) -> Iterator[tuple[float, Any]]:
    rest = b""
    for time_s, data in stream.reads:
        *lines, rest = (rest + data).split(b"\n")
        for line in lines:
            if line.startswith(b"data:") and (content := line[5:].strip()) != b"[DONE]":
                yield time_s, json.loads(content)
    if rest.lstrip().startswith(b"{"):
        raise InputError("the server does not stream its replies, so their tokens cannot be timed")


def _running_count(event: Any) -> float:
    return next(
        (float(count) for part, key in _RUNNING_COUNTS if (count := (event.get(part) or {}).get(key))), 0
    )
