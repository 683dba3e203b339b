"""Matches the module names in checkpoints and quantisation configs with those of the traced model."""

import fnmatch
import math
import re
import time
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from tensor_cast.errors import InputError

MATCHING_LIMIT_S = 2
"""For all the names that one list's regular expressions are tried on."""
MOST_REPEATS = 10_000

_OTHER_TOWER = re.compile(r"vis(ion|ual)|audio|\bmtp\b|projector")
_STACK_PREFIX = re.compile(r"^[\w.]*?(?=\b((en|de)coder\.)?(layers|h|block|blocks)\.)")
# Engines run these projections as one, and configs may name them so.
_FUSED = {"qkv_proj": r"\b[qkv]_proj$", "gate_up_proj": r"\b(gate|up)_proj$"}


def canonical(name: str) -> str:
    """Checkpoints and transformers nest the same layers under different prefixes."""
    if _OTHER_TOWER.search(name):
        return name
    name = _STACK_PREFIX.sub("model.", name, count=1).replace("block_sparse_moe", "mlp")
    name = re.sub(r"\bexperts\.(\d+\.)?(gate_proj|up_proj|gate_up_proj|w1|w3)\b", "experts.0.up_proj", name)
    return re.sub(r"\bexperts\.(\d+\.)?(down_proj|w2)\b", "experts.0.down_proj", name)


class NamePatterns:
    """Plain names, globs, and regular expressions after `re:`.

    A plain name matches whole dotted parts or, with `by_substring`, any part of vLLM's name for a module.
    """

    def __init__(self, patterns: Iterable[str] = (), *, by_substring: bool = False) -> None:
        patterns = list(patterns)
        self.expressions = [pattern[3:] for pattern in patterns if pattern.startswith("re:")]
        others = [canonical(pattern) for pattern in patterns if not pattern.startswith("re:")]
        self.plain, self.by_substring = {name for name in others if "*" not in name}, by_substring
        globs = [fnmatch.translate(name + tail) for name in others if "*" in name for tail in ("", ".*")]
        self.globs = re.compile("|".join(globs)) if globs else None
        self._known: dict[str, bool] = {}
        self._spent_s = 0.0
        _ = self.expressions and self._compiled

    def __contains__(self, name: str) -> bool:
        if name not in self._known:
            self._known[name] = self._matches(name)
        return self._known[name]

    def _matches(self, name: str) -> bool:
        fused = canonical(name)
        for whole, part in _FUSED.items() if ".experts." not in fused else ():
            fused = re.sub(part, whole, fused)
        spellings = list(dict.fromkeys([name, canonical(name), fused]))
        for parts in (spelling.split(".") for spelling in spellings[-2:]):
            runs = (".".join(parts[i:j]) for i in range(len(parts)) for j in range(i + 1, len(parts) + 1))
            if not self.plain.isdisjoint(runs):
                return True
        if self.by_substring and any(plain in fused for plain in self.plain):
            return True
        if self.globs and any(map(self.globs.match, spellings)):
            return True
        return bool(self.expressions) and any(map(self._matches_expression, spellings))

    def _matches_expression(self, name: str) -> bool:
        for expression in self._compiled:
            start_s = time.thread_time()
            try:
                found = expression.match(name, timeout=max(1e-3, MATCHING_LIMIT_S - self._spent_s))
                self._spent_s += time.thread_time() - start_s
            except TimeoutError:
                self._spent_s = math.inf
            if self._spent_s > MATCHING_LIMIT_S:
                raise InputError(
                    f"matching quantisation patterns such as {expression.pattern!r:.80} takes over "
                    f"{MATCHING_LIMIT_S} s; simplify them, or give `weights` another format"
                )
            if found:
                return True
        return False

    @cached_property
    def _compiled(self) -> list[Any]:
        import regex

        for text in self.expressions:  # counted repeats are spelled out as they are compiled
            if math.prod(max(1, int(count[:9])) for count in re.findall(r"\{(\d+)", text)) > MOST_REPEATS:
                raise InputError(f"the quantisation pattern {text!r:.80} repeats over {MOST_REPEATS:,} times")
        try:
            return [regex.compile(text) for text in self.expressions]
        except (regex.error, RecursionError) as error:
            raise InputError(f"a quantisation pattern is not valid: {error}") from None
