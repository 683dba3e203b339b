"""Sorts a trace's kernels into our kinds, by the table in `kernel_kinds.yaml`."""

import math
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tensor_cast.files import load_shipped

COPY, UNKNOWN, IDLE = "copy", "unknown", "idle"
"""Beside the model's own kinds: the driver's copies and fills, what no rule places, and no kernel at all."""


class Product(NamedTuple):
    batch: int
    m: int
    n: int
    k: int
    dtype: str
    """Of its second factor. It is empty if we have no such format."""


class Operator(NamedTuple):
    """One of PyTorch's, with the sizes and types of its first tensors if the trace has them."""

    name: str = ""
    dims: tuple[tuple[int, ...], ...] = ()
    types: tuple[str, ...] = ()

    @property
    def product(self) -> Product | None:
        table = kind_table()
        first = table.products.get(self.name)
        if first is None or min(len(self.dims), len(self.types)) < first + 2:
            return None
        left, right = self.dims[first : first + 2]
        if not left or not right or 0 in left + right:
            return None
        dtype, k = table.formats.get(self.types[first + 1], ""), left[-1]
        if len(left) > 2 and len(right) > 2:
            return Product(max(math.prod(left[:-2]), math.prod(right[:-2])), left[-2], right[-1], k, dtype)
        return Product(1, math.prod(left[:-1]), max(1, math.prod(right) // k), k, dtype)

    @property
    def is_attention(self) -> bool:
        return bool(self.dims and len(self.dims[0]) > 1 and kind_table().attention.search(self.name))


class _Rule(NamedTuple):
    kind: str
    kernels: re.Pattern[str]
    operators: re.Pattern[str]
    shapes: str


class KindTable(NamedTuple):
    rules: list[_Rule]
    wrappers: re.Pattern[str]
    products: dict[str, int]
    attention: re.Pattern[str]
    formats: dict[str, str]


@cache
def kind_table() -> KindTable:
    table = load_shipped(Path(__file__).with_suffix(".yaml"))
    rules = [
        _Rule(
            rule["kind"], _any_of(rule.get("kernels")), _any_of(rule.get("operators")), rule.get("shapes", "")
        )
        for rule in table["rules"]
    ]
    return KindTable(
        rules, _any_of(table["wrappers"]), table["products"], _any_of(table["attention"]), table["formats"]
    )


def kind_of(kernel: str, operator: Operator, experts: int = 0) -> str:
    """`experts` is the number in each of the model's expert layers, on one rank."""
    for rule in kind_table().rules:
        if rule.shapes and not _has_shapes(rule.shapes, operator, experts):
            continue
        if rule.kernels.search(kernel) or rule.operators.search(operator.name):
            return rule.kind
    return UNKNOWN


def _has_shapes(shapes: str, operator: Operator, experts: int) -> bool:
    if not (product := operator.product) or product.batch == 1:
        return False
    return shapes == "batched" or (product.batch == experts and len(operator.dims[0]) <= 3)


def _any_of(patterns: list[str] | None) -> re.Pattern[str]:
    return re.compile("|".join(patterns) if patterns else "(?!)", re.IGNORECASE)
