"""The batch of a step, from the names that vLLM and SGLang give it in a trace."""

import re
from typing import NamedTuple

from tensor_cast.batch import Sequences, Step

# Some builds add the sums of each request's queries (sq), its keys (sk), and their products.
_SUMS = r"(\d{1,9})\(sq(\d{1,12})sk(\d{1,12})sqsq(\d{1,24})sqsk(\d{1,24})\)"
_DETAILED = re.compile(rf"execute_(?:\d+_)?context_{_SUMS}_generation_{_SUMS}")
_VLLM = re.compile(
    r"execute_context_(\d{1,9})\((\d{1,12})(?:_(\d{1,24}))?\)_generation_(\d{1,9})\((\d{1,12})"
)
_SGLANG = re.compile(r"step\[(\w+) bs=(\d{1,9})(?: toks=(\d{1,12}))?")

FAMILIES = (_DETAILED, _VLLM, _SGLANG, re.compile(r"execute_new_\d+_cached_\d+"), re.compile("ProfilerStep#"))
"""Where a trace has several kinds of name, the first of these marks its steps."""


class Annotated(NamedTuple):
    batch: Step | None
    """It is None where the name gives no batch."""
    has_contexts: bool = False
    """Without them, the batch has no cached tokens."""


def is_of_sglang(name: str) -> bool:
    return bool(_SGLANG.match(name))


def annotated(name: str) -> Annotated:
    if found := _DETAILED.match(name):
        sums = list(map(int, found.groups()))
        return Annotated(Step(_prompts(*sums[:5]), _alike(*sums[5:8])), has_contexts=True)
    if found := _VLLM.match(name):
        prompts, tokens, squares, decodes, decoded = (int(each or 0) for each in found.groups())
        return Annotated(Step(_prompts(prompts, tokens, tokens, squares, squares), _alike(decodes, decoded)))
    if found := _SGLANG.match(name):
        mode, requests, tokens = found[1], int(found[2]), int(found[3] or 0)
        if mode in ("DECODE", "IDLE"):
            return Annotated(Step(decode=_alike(requests, requests if mode == "DECODE" else 0)))
        if mode == "EXTEND" and tokens:
            return Annotated(Step(prefill=_alike(requests, tokens)))
    return Annotated(None)


def _alike(count: int, queries: int, keys: int = 0) -> tuple[Sequences, ...]:
    """`keys` include the step's own tokens."""
    if not (count and queries):
        return ()
    return (Sequences(count, queries / count, max(0, keys - queries) / count),)


def _prompts(count: int, queries: int, keys: int, squares: int, products: int) -> tuple[Sequences, ...]:
    """Attention grows with the squares of the lengths, which one long prompt beside like ones reproduces."""
    if count < 2 or squares * count <= queries**2:
        return _alike(count, queries, keys)
    longest = min(queries, (queries + ((count - 1) * (squares * count - queries**2)) ** 0.5) / count)
    others, cached = max(1, (queries - longest) / (count - 1)), max(0, keys - queries)
    its_cached = (products - squares - others * cached) / max(longest - others, 1e-9)
    its_cached = min(cached, max(0, its_cached))
    return Sequences(1, longest, its_cached), Sequences(
        count - 1, others, (cached - its_cached) / (count - 1)
    )
