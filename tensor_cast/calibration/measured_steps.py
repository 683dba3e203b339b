"""The batch of a row that times one step of an engine."""

from tensor_cast.batch import Sequences, Step
from tensor_cast.errors import InputError
from tensor_cast.files.tables import Row
from tensor_cast.spec.fields import MAX_COUNT

STEP_MS = "step_ms"
BATCH_COLUMNS = {
    "prefill_requests": "The requests whose prompts are in the step.",
    "prefill_tokens": "The prompt tokens that they add, in all.",
    "prefill_cached_tokens": "The tokens that they have cached, in all.",
    "decode_requests": "The requests that decode in the step.",
    "decode_kv_tokens": "The tokens that they have cached, in all. A shared `prefix_len` counts once.",
}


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


def admitted_by(step: Step) -> float:
    """Return the requests that a step is the first of."""
    return sum(group.count for group in step.prefill if not group.context_len)
