"""A row that times one step of an engine: its batch, and what its time holds."""

from typing import Any

from tensor_cast.batch import Sequences, Step
from tensor_cast.errors import InputError
from tensor_cast.files.tables import Row
from tensor_cast.serving.deployment.deployed import Deployment
from tensor_cast.serving.deployment.step_model import StepWork
from tensor_cast.spec.fields import MAX_COUNT

STEP_MS = "step_ms"
BATCH_COLUMNS = {
    "prefill_requests": "The requests whose prompts are in the step.",
    "prefill_tokens": "The prompt tokens that they add, in all.",
    "prefill_cached_tokens": "The tokens that they have cached, in all.",
    "decode_requests": "The requests that decode in the step.",
    "decode_kv_tokens": "The tokens that they have cached, in all. A shared `prefix_len` counts once.",
}
WHOLE_TURN, FORWARD_PASS, KERNELS, FIRST_TOKEN = (
    "engine_iteration",
    "forward_synced",
    "kernels",
    "client_ttft",
)
STEP_TIMINGS = {
    WHOLE_TURN: "One turn of a live scheduler, host work included. This is the default.",
    "log_interval": "The same, from the throughput that the engine logs.",
    "client_itl": "The same, from the gaps between tokens that a client sees.",
    FORWARD_PASS: "A forward pass and its sampling, with no scheduler.",
    KERNELS: "The sum of the kernels' times in a profiler's trace.",
    FIRST_TOKEN: "The TTFT that a client sees, which holds the front end and may span several steps.",
}
"""What `step_ms` holds, by the column `timing`."""


def timing_of(row: Row) -> str:
    timing = row.text("timing") if row.has("timing") else WHOLE_TURN
    if timing not in STEP_TIMINGS:
        raise row.error("timing", f"{timing!r} is not one of {', '.join(STEP_TIMINGS)}")
    return timing


def batch_of(row: Row, speculative_tokens: int, prefix_len: int) -> Step:
    """The counts are totals over one attention rank, and its requests are taken to be alike."""
    counts = {name: row.number(name) if row.has(name) else 0 for name in BATCH_COLUMNS}
    for name, count in counts.items():
        if not 0 <= count <= MAX_COUNT:
            raise row.error(name, f"{count:g} is not a count")
    prompts, tokens, cached, decodes, held = counts.values()
    prompts = prompts or min(tokens, 1)
    if tokens < prompts or (cached and not tokens) or (held > 0) != (decodes > 0) or not tokens + decodes:
        raise InputError(
            f"{row.place}: a step needs prefill_tokens for each of its prefill_requests, or decode_requests "
            "with their decode_kv_tokens"
        )
    held += max(decodes - 1, 0) * prefix_len  # each request reads it for itself
    prefill = (Sequences(prompts, tokens / prompts, cached / prompts),) if prompts else ()
    decode = (Sequences(decodes, 1 + speculative_tokens, held / decodes),) if decodes else ()
    return Step(prefill, decode)


def load_of(row: Row, batch: Step) -> dict[str, Any]:
    """Return the fields of a run that sends the prompts of a batch, and no others."""
    if batch.decode:
        raise row.error("timing", f"{FIRST_TOKEN} is of prompts alone, and this row has decodes")
    [(count, tokens, cached)] = batch.prefill
    load = {"input_len": round(tokens + cached), "output_len": 2}
    load |= dict.fromkeys(["concurrency", "num_requests"], round(count))
    return load | ({"prefix_cache_hit_rate": cached / (tokens + cached)} if cached else {})


def timed_work(pool: Deployment, step: Step, timing: str) -> list[StepWork]:
    """Return each stage's part of a step, less the host's work that such a timing does not hold."""
    admitted = sum(group.count for group in step.prefill if not group.context_len)
    stages = pool.steps.work(step, admitted)
    if timing in (FORWARD_PASS, KERNELS):
        stages = [work._replace(is_scheduled_ahead=0, admitted=0) for work in stages]
    if timing == KERNELS:
        stages = [
            work._replace(is_ungraphed=0, has_prompts=0, samples=0, sequences=0, draft_layers=0)
            for work in stages
        ]
    return stages
