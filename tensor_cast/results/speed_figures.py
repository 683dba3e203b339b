"""How long requests take, and how many are served."""

from tensor_cast.results.figures import Figure, FigureGroup
from tensor_cast.serving.metrics import LATENCIES, Run

PERCENTILES = (50, 90, 95, 99)


class Latency(FigureGroup, prefix="latency"):
    ttft_ms: Figure[float] = Figure(
        "The mean time to the first token (TTFT), as `vllm bench serve` defines it.", label="TTFT"
    )
    tpot_ms: Figure[float] = Figure("The mean time per output token after the first (TPOT).", label="TPOT")
    e2e_s: Figure[float] = Figure(
        "The mean time of a whole request or, of a diffusion pipeline, of one batch.", label="Latency"
    )
    itl_ms: Figure[float] = Figure("The mean gap between two tokens (ITL).")
    ttft_first_turn_ms: Figure[float] = Figure("The mean TTFT of the first turns of sessions.")
    ttft_later_turns_ms: Figure[float] = Figure("The mean TTFT of the later turns of sessions.")

    @classmethod
    def at(cls, metric: str, percent: float | None) -> str:
        """Return the key of a percentile of a metric such as ttft_ms or, for None, of its mean."""
        return cls.key(_name_at(metric, percent))

    @classmethod
    def of(cls, run: Run | None, has_sessions: bool) -> "Latency":
        """The figures are blank without a run."""
        means = {metric: run.figure(metric) if run else None for metric in LATENCIES}
        tails = {
            _name_at(metric, percent): run.figure(metric, percent) if run else None
            for metric in LATENCIES
            for percent in PERCENTILES
        }
        first_ms = later_ms = None
        if run and has_sessions and not (is_first := run.column("parent") < 0).all():
            first_ms, later_ms = (run.only(rows).figure("ttft_ms") for rows in (is_first, ~is_first))
        return cls(**means, **tails, ttft_first_turn_ms=first_ms, ttft_later_turns_ms=later_ms)


def _name_at(metric: str, percent: float | None) -> str:
    return metric if percent is None else metric.replace("_", f"_p{percent:g}_")


def _declare_percentiles() -> None:
    names = {"ttft_ms": "TTFT", "tpot_ms": "TPOT", "itl_ms": "ITL", "e2e_s": "a whole request's time"}
    for metric in LATENCIES:
        for percent in PERCENTILES:
            Latency.declare(
                _name_at(metric, percent), Figure(f"The {percent}th percentile of {names[metric]}.")
            )


_declare_percentiles()


class Throughput(FigureGroup, prefix="throughput"):
    output_tokens_per_s: Figure[float] = Figure(
        "The output tokens that the whole deployment makes a second.", label="Output"
    )
    requests_per_s: Figure[float] = Figure(
        "The requests, images or clips that the whole deployment finishes a second.", label="Rate"
    )
    input_tokens_per_s: Figure[float] = Figure(
        "The prompt tokens that it takes a second, cached ones included."
    )
    sessions_per_s: Figure[float] = Figure("The sessions that it finishes a second.")
    output_tokens_per_s_per_device: Figure[float] = Figure(
        "The output tokens a second, divided by the number of devices.", label="Per device", unit="tok/s"
    )
    output_tokens_per_s_per_user: Figure[float] = Figure(
        "The speed of one reply, which is 1,000 divided by TPOT.", label="Per user", unit="tok/s"
    )
    prompt_tokens_per_s: Figure[float] = Figure(
        "The speed at which llama.cpp reads one prompt of the mean length alone, as llama-bench's pp test."
    )
    generation_tokens_per_s: Figure[float] = Figure(
        "The speed at which llama.cpp writes one reply alone after that prompt, as llama-bench's tg test."
    )
    outputs_per_hour: Figure[float] = Figure(
        "The images or clips that a diffusion pipeline makes an hour.", label="Output", unit="/hour"
    )
    peak_requests_per_s: Figure[float] = Figure("The rate of requests in the busiest hour of a log.")

    @classmethod
    def of(cls, run: Run | None, num_devices: int, generates: bool, mean_turns: float | None) -> "Throughput":
        """`mean_turns` is None without sessions."""
        tokens_per_s = run.output_tokens_per_s if run and generates else None
        tpot_ms, sessions_per_s = run.figure("tpot_ms") if run else None, None
        if run and mean_turns:
            # An overloaded run ends before its later turns are sent.
            is_first = run.column("parent")[run.is_finished] < 0
            sessions_per_s = run.requests_per_s * (
                1 / mean_turns if run.is_overloaded else float(is_first.mean())
            )
        return cls(
            output_tokens_per_s=tokens_per_s,
            requests_per_s=run.requests_per_s if run else None,
            input_tokens_per_s=run.mean_of("prompt_len") * run.requests_per_s if run else None,
            sessions_per_s=sessions_per_s,
            output_tokens_per_s_per_device=tokens_per_s / num_devices if tokens_per_s else None,
            output_tokens_per_s_per_user=1e3 / tpot_ms if tpot_ms else None,
        )


class Goodput(FigureGroup, prefix="goodput"):
    requests_per_s: Figure[float] = Figure(
        "The requests a second of a replay that finish within its limits.", label="Goodput"
    )
    share: Figure[float] = Figure("The share of a replay's requests that finish within its limits.")
