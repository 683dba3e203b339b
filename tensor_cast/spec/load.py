"""The requests that a deployment gets: what they hold, and when they come."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated, Any, Literal

from pydantic import Field

from tensor_cast.errors import InputError
from tensor_cast.spec.fields import MAX_COUNT, Count, FieldSection, Name, Share, Topic, declare

MOST_TURNS = 10_000

Deviation = Annotated[float, Field(ge=0, le=MAX_COUNT)]
Pause = Annotated[float, Field(ge=0, le=86_400)]
Routing = Literal["least_loaded", "round_robin", "random", "polled_load", "session", "prefix_aware"]
LoadKind = Literal["closed_loop", "static_batch", "max_throughput", "open_loop"]


def whole_tokens(_name: str, value: Any) -> Any:
    """A length may be a measured mean, which is rounded."""
    with suppress(TypeError, ValueError, OverflowError):
        if float(value) >= 1:
            return round(float(value))
    return value


class LoadLevel(FieldSection):
    """The fields that each settle how much load there is."""

    load: LoadKind = declare(
        "closed_loop",
        Topic.LOAD,
        "How requests arrive. A `request_rate` implies open_loop.",
        label="Kind of load",
    )
    concurrency: Count = declare(
        1,
        Topic.LOAD,
        "The number of requests, or sessions, in flight.",
        label="Users at once",
        is_common=True,
    )
    request_rate: Annotated[float, Field(ge=1e-6)] | None = declare(
        None,
        Topic.LOAD,
        "The number of requests, or sessions, that arrive a second.",
        label="Requests a second",
        is_common=True,
    )


class ArrivalProcess(LoadLevel):
    arrivals: Literal["poisson", "constant"] = declare(
        "poisson",
        Topic.LOAD,
        "How the gaps between requests are drawn at a `request_rate`.",
        holds_at_any_load=True,
    )
    burstiness: Annotated[float, Field(ge=1e-3, le=1e6)] = declare(
        1.0,
        Topic.LOAD,
        "The shape of the gaps between requests: 1 is Poisson, and less is burstier.",
        holds_at_any_load=True,
    )

    @staticmethod
    def normalize(fields: dict[str, Any]) -> None:
        if fields.get("request_rate") is not None:
            fields.setdefault("load", "open_loop")

    def problems(self) -> Iterator[InputError]:
        if self.load == "open_loop" and self.request_rate is None:
            yield InputError("`load` open_loop needs `request_rate`")
        if self.load != "open_loop" and self.request_rate is not None:
            yield InputError(f"`request_rate` has no meaning with `load` {self.load}; drop one of them")


class Prompt(FieldSection):
    input_len: Count = declare(
        1024,
        Topic.LOAD,
        "The tokens of a prompt, or of a session's first.",
        label="Tokens in a prompt",
        is_common=True,
        is_length=True,
        parse=whole_tokens,
    )


class Lengths(Prompt):
    output_len: Count = declare(
        256,
        Topic.LOAD,
        "The tokens that a request generates.",
        label="Tokens in a reply",
        is_common=True,
        is_length=True,
        needs_generation=True,
        parse=whole_tokens,
    )
    length_range_ratio: Share = declare(
        1.0,
        Topic.LOAD,
        "Draw lengths evenly from this share of `input_len` and `output_len` up to the whole.",
        label="Shortest length, as a share",
        needs_generation=True,
    )
    input_len_std: Deviation | None = declare(
        None,
        Topic.LOAD,
        "The standard deviation of `input_len`, for long-tailed prompts.",
        label="Spread of prompts (tokens)",
        std_of="input_len",
        needs_generation=True,
    )
    output_len_std: Deviation | None = declare(
        None,
        Topic.LOAD,
        "The standard deviation of `output_len`, for long-tailed outputs.",
        label="Spread of replies (tokens)",
        std_of="output_len",
        needs_generation=True,
    )
    prefix_len: Annotated[int, Field(ge=0, le=MAX_COUNT)] | None = declare(
        None,
        Topic.LOAD,
        "The tokens at the start of each prompt that it shares with other prompts.",
        label="Tokens in a shared prefix",
        needs_generation=True,
        parse=whole_tokens,
        reuses_kv=True,
    )
    num_prefixes: Count = declare(
        1,
        Topic.LOAD,
        "The number of different shared prefixes of `prefix_len` tokens.",
        label="Shared prefixes",
    )

    def problems(self) -> Iterator[InputError]:
        if (self.input_len_std or self.output_len_std) and self.length_range_ratio < 1:
            yield InputError(
                "`length_range_ratio` and a standard deviation both spread the lengths; give one"
            )
        if self.prefix_len and self.prefix_len >= self.input_len * self.length_range_ratio:
            yield InputError("`prefix_len` is a part of `input_len`, and has to be below the shortest input")


class SessionTurns(FieldSection):
    turns: Annotated[float, Field(ge=1, le=MOST_TURNS)] | None = declare(
        None,
        Topic.SESSIONS,
        "The mean number of requests in a session, each of which extends the one before.",
        label="Turns in a session",
        needs_generation=True,
        reuses_kv=True,
    )

    @property
    def has_sessions(self) -> bool:
        return (self.turns or 1) > 1


class LaterTurns(FieldSection):
    turns_std: Deviation | None = declare(
        None,
        Topic.SESSIONS,
        "The standard deviation of `turns`, for long-tailed sessions.",
        label="Spread of turns",
        std_of="turns",
    )
    turn_input_len: Count | None = declare(
        None,
        Topic.SESSIONS,
        "The new prompt tokens of each later turn (default: as in the first).",
        label="New tokens in a later turn",
        parse=whole_tokens,
    )
    turn_input_len_std: Deviation | None = declare(
        None,
        Topic.SESSIONS,
        "The standard deviation of `turn_input_len`.",
        label="Spread of later turns (tokens)",
        std_of="turn_input_len",
    )
    think_time_s: Pause | None = declare(
        None, Topic.SESSIONS, "The seconds between a reply and the next turn.", label="Think time (s)"
    )
    think_time_std_s: Pause | None = declare(
        None,
        Topic.SESSIONS,
        "The standard deviation of `think_time_s`.",
        label="Spread of think time (s)",
        std_of="think_time_s",
    )


class RequestShape(Lengths, SessionTurns, LaterTurns):
    """What the requests of one class of traffic hold. A workload file gives these fields."""


class Load(ArrivalProcess, RequestShape):
    num_requests: Count | None = declare(
        None,
        Topic.LOAD,
        "End the run after this many requests, as a benchmark does (default: the steady state).",
        label="Requests in the run",
        sizes_the_run=True,
    )
    num_warmups: Count | None = declare(
        None,
        Topic.LOAD,
        "The number of requests that fill the prefix cache before any is counted.",
        label="Warm-up requests",
        sizes_the_run=True,
    )
    prefix_cache_hit_rate: Annotated[float, Field(ge=0, lt=1)] = declare(
        0.0,
        Topic.LOAD,
        "The share of each prompt that need not be computed. Each request still holds its own KV cache.",
        needs_generation=True,
        reuses_kv=True,
        holds_at_any_load=True,
    )
    routing: Routing = declare("least_loaded", Topic.LOAD, "How requests are spread over replicas.")
    steady_error: Annotated[float, Field(ge=1e-3, le=0.2)] | None = declare(
        None,
        Topic.LOAD,
        "The standard error at which a run to the steady state ends (default: 0.008, or 0.02 for sessions).",
        label="Error of the steady state",
        sizes_the_run=True,
        holds_at_any_load=True,
    )
    seed: Annotated[int, Field(ge=0, le=2**53)] = declare(
        0, Topic.LOAD, "The seed from which lengths and gaps are drawn.", holds_at_any_load=True
    )
    workload: Name | None = declare(
        None,
        Topic.SESSIONS,
        "Typical traffic: chat, coding-agent, rag, reasoning, or a YAML file.",
        label="Kind of requests",
        is_common=True,
        is_file=True,
        needs_generation=True,
        reuses_kv=True,
    )

    def problems(self) -> Iterator[InputError]:
        if self.has_sessions and self.load not in ("closed_loop", "open_loop"):
            yield InputError(f"sessions need a `concurrency` or a `request_rate`, and not `load` {self.load}")
        if self.prefix_len and self.prefix_cache_hit_rate:
            yield InputError(
                "`prefix_len` and `prefix_cache_hit_rate` both describe a shared prefix; give one"
            )
