"""Matches the module names in checkpoints and quantisation configs with those of the traced model."""

import fnmatch
import re
from collections.abc import Iterable
from dataclasses import dataclass

from tensor_cast.errors import InputError

_OTHER_TOWER = re.compile(r"vis(ion|ual)|audio|\bmtp\b|projector")
_STACK_PREFIX = re.compile(r"^[\w.]*?(?=\b((en|de)coder\.)?(layers|h|block|blocks)\.)")


def canonical(name: str) -> str:
    """Checkpoints and transformers nest the same layers under different prefixes."""
    if _OTHER_TOWER.search(name):
        return name
    name = _STACK_PREFIX.sub("model.", name, count=1).replace("block_sparse_moe", "mlp")
    name = re.sub(r"\bexperts\.(\d+\.)?(gate_proj|up_proj|gate_up_proj|w1|w3)\b", "experts.0.up_proj", name)
    return re.sub(r"\bexperts\.(\d+\.)?(down_proj|w2)\b", "experts.0.down_proj", name)


@dataclass(frozen=True)
class NamePatterns:
    """Plain names, which match whole dotted parts, globs, and regular expressions after `re:`."""

    plain: frozenset[str] = frozenset()
    expressions: tuple[re.Pattern[str], ...] = ()

    @staticmethod
    def of(patterns: Iterable[str]) -> "NamePatterns":
        plain, globs, expressions = set(), [], []
        for pattern in patterns:
            if pattern.startswith("re:"):
                expressions.append(pattern[3:])
            elif "*" in pattern:
                globs += [fnmatch.translate(canonical(pattern) + tail) for tail in ("", ".*")]
            else:
                plain.add(canonical(pattern))
        try:
            compiled = tuple(re.compile(text) for text in [*expressions, "|".join(globs)] if text)
        except re.error as error:
            raise InputError(
                f"the quantisation pattern {error.pattern!r} is not valid: {error.msg}"
            ) from None
        return NamePatterns(frozenset(plain), compiled)

    def __contains__(self, name: str) -> bool:
        spellings = (name, canonical(name))
        parts = spellings[1].split(".")
        runs = (".".join(parts[i:j]) for i in range(len(parts)) for j in range(i + 1, len(parts) + 1))
        return not self.plain.isdisjoint(runs) or any(e.match(s) for e in self.expressions for s in spellings)
