"""What the requests of a run held, and how they queued."""

from collections.abc import Callable

from tensor_cast.results.figures import Figure, FigureGroup
from tensor_cast.serving.metrics import Run

CLASS = "class/"
"""Each class of a workload has its figures under this and its name, as in class/chat/ttft_ms."""


class LoadState(FigureGroup, prefix="load"):
    running: Figure[float] = Figure(
        "The requests that are served at once: the most of a closed loop, or the mean of an open one."
    )
    waiting: Figure[float] = Figure("The mean number of requests that waited, by a server's telemetry.")
    kv_usage: Figure[float] = Figure(
        "The mean share of the KV pool that was in use, by a server's telemetry."
    )
    replicas: Figure[float] = Figure("The mean number of replicas that a server's telemetry is of.")
    queued: Figure[bool] = Figure(
        "Whether more requests are asked for than run at once, or a rate is not sustained."
    )
    binding_pool: Figure[str] = Figure("Of two pools, the one that is nearer to its limit.")


class Requests(FigureGroup, prefix="requests"):
    preemptions: Figure[int] = Figure("The number of pre-emptions in the run.")
    prefix_cache_hit_rate: Figure[float] = Figure(
        "The share of the prompts' tokens that were cached.", label="Cached"
    )
    mean_prompt_tokens: Figure[float] = Figure("The mean prompt tokens of the requests that finished.")
    mean_cached_tokens: Figure[float] = Figure("The mean number of those tokens that were cached.")
    mean_output_tokens: Figure[float] = Figure("The mean output tokens of the requests that finished.")
    device_hit_rate: Figure[float] = Figure(
        "The share of the prompts' tokens that were found in the device's memory."
    )
    host_hit_rate: Figure[float] = Figure(
        "The share of the prompts' tokens that were loaded from the host's memory."
    )
    disk_hit_rate: Figure[float] = Figure("The share of the prompts' tokens that were loaded from storage.")
    total: Figure[int] = Figure("The number of requests in a replay or a log.")
    finished: Figure[int] = Figure("The number of requests that finished.")
    refused: Figure[int] = Figure("The number of requests that could never fit, and were refused.")
    aborted: Figure[int] = Figure("The number of requests to the mock whose client left.")
    failed_in_trace: Figure[int] = Figure(
        "The number of requests that had failed in the trace, and were left out."
    )
    duration_s: Figure[float] = Figure("The time from the first request to the end of the last.")
    sessions: Figure[int] = Figure("The number of sessions in a log.")
    best_hit_rate: Figure[float] = Figure("The hit rate that a log would have in a cache of any size.")

    @classmethod
    def of(cls, run: Run | None) -> "Requests":
        """The figures are blank without a run."""

        def share_of_prompt(tokens: Callable[[Run], float]) -> float | None:
            return tokens(run) / run.mean_of("prompt_len") if run else None

        return cls(
            preemptions=run.preemptions if run else None,
            prefix_cache_hit_rate=run.prefix_cache_hit_rate if run else None,
            mean_prompt_tokens=run.mean_of("prompt_len") if run else None,
            mean_cached_tokens=run.mean_of("cached_tokens") if run else None,
            mean_output_tokens=run.mean_of("output_len") if run else None,
            device_hit_rate=share_of_prompt(_mean_device_hits),
            host_hit_rate=share_of_prompt(lambda run: run.mean_of("host_tokens")),
            disk_hit_rate=share_of_prompt(lambda run: run.mean_of("disk_tokens")),
        )


def _mean_device_hits(run: Run) -> float:
    return max(0, run.mean_of("cached_tokens") - run.mean_of("host_tokens") - run.mean_of("disk_tokens"))


class ReplaySettings(FigureGroup, prefix="replay"):
    trace: Figure[str] = Figure("The trace that was replayed or planned for.")
    columns: Figure[str] = Figure("How the trace's headings were mapped, as JSON.")
    trace_model: Figure[str] = Figure("The model whose requests were taken from the trace.")
    routing: Figure[str] = Figure("The `routing` of the replay.", echoes="routing")
    seed: Figure[int] = Figure("The `seed` of the replay.", echoes="seed")
    burstiness: Figure[float] = Figure("The `burstiness` of the replay.", echoes="burstiness")
    time_scale: Figure[float] = Figure(
        "How many times as fast as it was recorded the trace was played. With clients, it is blank."
    )
    max_ttft_ms: Figure[float] = Figure("The TTFT within which a request counts as goodput.")
    max_tpot_ms: Figure[float] = Figure("The TPOT within which a request counts as goodput.")


class MockFigures(FigureGroup, prefix="mock"):
    late_chunks: Figure[int] = Figure("The number of chunks that the mock sent later than they were due.")
    max_lag_ms: Figure[float] = Figure("The most by which the mock sent a chunk late.")
