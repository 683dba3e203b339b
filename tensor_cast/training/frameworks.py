"""Training frameworks as data, and the factors that runs have put on each term of a step's time."""

import math
from collections.abc import Mapping, Set
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

from pydantic import Field, ValidationError

from tensor_cast.catalog import Catalog
from tensor_cast.errors import InputError
from tensor_cast.files import load_shipped, load_yaml
from tensor_cast.spec.conditions import Condition, ProfilePart
from tensor_cast.spec.fields import Positive
from tensor_cast.spec.migrations import current_framework_profile
from tensor_cast.spec.training_scenario import FRAMEWORKS
from tensor_cast.uncertainty.accuracy import Accuracy

SCHEMA_VERSION = 1
FIT = Path(__file__).with_name("frameworks_fitted.yaml")

KernelTerm = Literal["linear", "attention", "experts", "elementwise"]
Term = Literal[
    KernelTerm, "collective", "dispatch", "pipeline", "gradients", "network", "optimizer", "launch", "step"
]
"""The first four are kernels. `collective` is the communication of `tp` and `cp`, `dispatch` that of experts,
and `pipeline` that between stages. `gradients` is that of data parallelism within a node, and `network`
across nodes. `launch` is the host's time for each kernel, and `step` a step's fixed 5 ms."""
TERMS: tuple[Term, ...] = get_args(Term)


class SettingTemplate(Condition):
    text: str


class Defaults(Condition):
    fields: dict[str, str]


class Framework(ProfilePart):
    degrees: tuple[str, ...]
    """The splits that it has, besides data parallelism."""
    shardings: tuple[str, ...]
    recomputes: tuple[str, ...]
    """Those that a search tries."""
    selective: Literal["around_experts", "every_other_product"]
    """What selective recomputation does again."""
    offloads: tuple[Literal["optimizer", "gradients", "weights"], ...]
    """What it keeps in the host's memory when the optimiser is offloaded."""
    is_fused: bool = False
    """Its kernels are fused without a compiler."""
    saves_quantized_inputs: bool = False
    preallocates_gradients: bool = False
    """Otherwise the first backward pass of a step allocates them."""
    gathers_from_master: bool = False
    """Sharded weights have no 16-bit copy beside their master."""
    autocasts: bool = False
    """Without sharding, the model holds its master weights, and each product casts its own operands."""
    buckets_gradients: bool = False
    """Without sharding, ranks reduce a second copy of them."""
    holds_logits: bool = False
    """The model returns them, so they live through the backward pass."""
    defaults: tuple[Defaults, ...]
    """Of those that hold, the last one to name a field counts."""
    settings: tuple[SettingTemplate, ...]
    gaps: tuple[SettingTemplate, ...]
    """What it has no setting for."""

    def lacks(self, traits: Set[str]) -> list[str]:
        return [gap.text for gap in self.gaps if gap.holds(traits)]


class TermFactors(Condition):
    timing: dict[Term, Positive] = Field(default={})


class FrameworkProfile(ProfilePart):
    """What `tcast calibrate` writes."""

    schema_version: Literal[1]
    training: tuple[TermFactors, ...]
    measured: tuple[str, ...] = ()
    """The traits of which the runs had enough."""
    allocator_slack: Annotated[float, Field(ge=0, le=10)] | None = None
    """What PyTorch reserves and cannot use, as a share of what one block's pass allocates and frees."""
    accuracy: Accuracy = Accuracy()

    def factors(self, traits: Set[str]) -> dict[Term, float]:
        holding = [each.timing for each in self.training if each.holds(traits)]
        return {term: math.prod(timing.get(term, 1) for timing in holding) for term in TERMS}


@cache
def framework(name: str) -> Framework:
    return Framework.model_validate(FRAMEWORKS["frameworks"][name])


def load_profile(path: str | None = None) -> FrameworkProfile:
    """The shipped fit, under the user's if there is one."""
    return _shipped() if path is None else Catalog.current.load("framework_profile", [path], _users, path)


@cache
def _shipped() -> FrameworkProfile:
    return FrameworkProfile.model_validate(load_shipped(FIT))


def _users(path: str) -> FrameworkProfile:
    content: Any = load_yaml(path)
    if not isinstance(content, Mapping) or "training" not in content:
        raise InputError(f"{path} is not a profile that `tcast calibrate` wrote from training runs")
    try:
        own, shipped = FrameworkProfile.model_validate(current_framework_profile(content)), _shipped()
    except ValidationError as error:
        key, problem = "/".join(map(str, error.errors()[0]["loc"])), error.errors()[0]["msg"].lower()
        raise InputError(f"{path}: {key}: {problem}; see docs/training.md") from None
    accuracy = Accuracy(spreads=shipped.accuracy.spreads | own.accuracy.spreads, own=own.accuracy.own)
    joined = {"training": shipped.training + own.training, "measured": shipped.measured + own.measured}
    slack = shipped.allocator_slack if own.allocator_slack is None else own.allocator_slack
    return own.model_copy(update=joined | {"accuracy": accuracy, "allocator_slack": slack})
