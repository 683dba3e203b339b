"""The fields of a load that has a window's requests."""

from tensor_cast.files.records import Record
from tensor_cast.workload.telemetry.window import Window

LEAST_HIT_RATE, LEAST_TELLING_HIT_RATE, MOST_HIT_RATE = 0.005, 0.15, 0.99
"""Below the second, what sharing would save is less than the error in what requests hold."""
LEAST_TELLING_RUNNING = 3


def request_fields(window: Window, kv_tokens: float | None = None) -> Record:
    """`kv_tokens` is what the pools of its replicas hold, for a window that does not say."""
    fields: Record = {}
    for name in ("input_len", "output_len"):
        fields[name] = max(1, round(window.figure(name) or 0))
        fields[f"{name}_std"] = round(window.length_std(name) or 0) or None
    hit_rate = min(window.figure("hit_rate") or 0, MOST_HIT_RATE)
    if prefixes := stored_prefixes(window, kv_tokens):
        fields |= {"prefix_len": int(hit_rate * fields["input_len"]), "num_prefixes": prefixes}
    elif hit_rate >= LEAST_HIT_RATE:
        fields["prefix_cache_hit_rate"] = round(hit_rate, 3)
    return {name: value for name, value in fields.items() if value is not None}


def stored_prefixes(window: Window, kv_tokens: float | None = None) -> int | None:
    """Return how many prefixes the running requests share, if the KV usage shows that they share any.

    Turns of conversations hit the cache too, and yet each holds its own context.
    """
    usage, running, hit_rate = (window.figure(name) or 0 for name in ("kv_usage", "running", "hit_rate"))
    pool_tokens, replicas = window.kv_tokens or kv_tokens, window.figure("replicas") or 1
    is_telling = hit_rate >= LEAST_TELLING_HIT_RATE and running / replicas >= LEAST_TELLING_RUNNING
    if not (usage and pool_tokens and is_telling):
        return None
    input_len, output_len = (window.figure(name) or 1 for name in ("input_len", "output_len"))
    # A long reply is running for longer, and so is likelier to be seen.
    generated = (output_len + (window.length_std("output_len") or 0) ** 2 / output_len) / 2
    own_tokens = running * (input_len * (1 - hit_rate) + generated)
    copies = (usage * pool_tokens - own_tokens) / (hit_rate * input_len)
    # Far fewer tokens than requests need for themselves show a wrong pool, and not sharing.
    if not -running / 4 < copies < running / 2:
        return None
    return max(1, round(copies / replicas))
