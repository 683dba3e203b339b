"""`Scenario`: the fields of every kind of inference in one flat view, as flags and columns have them."""

import os
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from tensor_cast.errors import InputError, blaming, raise_all
from tensor_cast.files.records import Record
from tensor_cast.spec.base import Spec
from tensor_cast.spec.fields import POOLS
from tensor_cast.spec.load import ArrivalProcess, LaterTurns, Load, RequestShape
from tensor_cast.spec.migrations import fields_of_stored_record
from tensor_cast.spec.questions import DiffusionSpec, Pools, ServingSpec
from tensor_cast.spec.slo import Slo
from tensor_cast.spec.workload_files import HIT_RATE, WORKLOAD_FIELDS, load_workload, overridden

if TYPE_CHECKING:
    from tensor_cast.launch.reading import ReadCommand


class Scenario(ServingSpec, DiffusionSpec, Spec):
    """A question about inference. None leaves a field to be chosen, and the result shows the choice."""

    # A slot is no field, so the command, which may hold secrets, is never compared, recorded or pickled.
    __slots__ = ("_command",)

    if TYPE_CHECKING:

        def __init__(self, **fields: Any) -> None: ...

    @classmethod
    def from_record(cls, record: Mapping[str, Any], **defaults: Any) -> Self:
        return super().from_record(fields_of_stored_record(record), **defaults)

    @classmethod
    def from_command(cls, command: str | os.PathLike[str], **overrides: Any) -> Self:
        """Return the scenario of the line that starts an engine, or of a file that holds one.

        It is never run.
        """
        read = launch_command(command, overrides)
        return cls.from_fields(**read.fields).with_command(read)

    @property
    def command(self) -> "ReadCommand | None":
        """The launch command that it was read from, of which any command printed for it is a change."""
        return getattr(self, "_command", None)

    def with_command(self, command: "ReadCommand | None") -> Self:
        object.__setattr__(self, "_command", command)
        return self

    def to_record(self) -> Record:
        """What a workload sets is left blank, or it would outlive a change of workload."""
        record = super().to_record()
        if self.workload:
            record |= dict.fromkeys(set(WORKLOAD_FIELDS) - self.model_fields_set)
        return record

    def replace(self, **changes: Any) -> Self:
        """Return a validated copy.

        None restores a default, and a rate and a concurrency replace each other.
        """
        if changes.get("request_rate"):
            changes = {"load": None, "concurrency": None} | changes
        elif changes.get("concurrency") and self.request_rate:
            changes = dict.fromkeys(ArrivalProcess.names()) | changes
        return super().replace(**changes).with_command(self.command)

    def pool(self, role: str) -> Self:
        """Return one of two pools as a deployment of its own. An empty role is the only pool."""
        if not role:
            return self
        changes: Record = dict.fromkeys(_not_of_pool(role))
        changes |= {name: self.of_pool(role, name) for name in self.names("per_pool")}
        if role == "prefill" and len(self.classes) == 1:
            changes["output_len"] = 1
        return self.replace(**changes, num_devices=getattr(self, f"{role}_devices"))

    def of_pool(self, role: str, name: str) -> Any:
        """Return a pool's own value of a field that is `per_pool`, or else the one that the pools share."""
        return (role and getattr(self, f"{role}_{name}")) or getattr(self, name)

    @property
    def classes(self) -> tuple["LoadClass", ...]:
        """The classes of traffic that it mixes. Without a mix, it is its own only class."""
        if not self.workload:
            return (LoadClass("", 1, self),)
        classes = load_workload(self.workload)
        if len(classes) > 1:
            return _mixed_classes(self.workload, repr(classes))
        return (LoadClass(classes[0].name, 1, self, classes[0].limits),)

    @property
    def has_pauses(self) -> bool:
        return self.has_sessions and any(each.scenario.think_time_s for each in self.classes)

    def refuse_long_prompts(self) -> None:
        """Refuse even a default `input_len` that is over a limit, where the scenario's own load is to run."""
        raise_all(self._long_prompts())

    def _long_prompts(self) -> Iterator[InputError]:
        if self.input_len > (self.max_model_len or self.input_len):
            yield InputError(
                f"`input_len` {self.input_len} is over `max_model_len` {self.max_model_len}; raise the limit"
            )
        if self.input_len > (self.max_input_len or self.input_len):
            yield InputError(
                f"the engine would refuse prompts of {self.input_len:,} tokens, since `max_input_len` is "
                f"{self.max_input_len:,}; in TensorRT-LLM, enable chunked prefill or raise max_num_tokens"
            )

    def problems(self) -> Iterator[InputError]:
        if self.is_given("input_len"):  # a trace, a step or a mock has no use for the default
            yield from self._long_prompts()
        if self._pooled_devices not in (None, self.num_devices):
            yield InputError(
                f"`num_devices` is {self.num_devices} but the pools hold {self._pooled_devices}; leave it out"
            )

    @property
    def _pooled_devices(self) -> int | None:
        counts = [getattr(self, f"{role}_devices") for role in POOLS]
        return sum(counts) if all(counts) else None

    def _complete(self) -> None:
        if self._pooled_devices and "num_devices" not in self.model_fields_set:
            self.__dict__["num_devices"] = self._pooled_devices
        if self.workload:
            self.__dict__.update(self._fields_of_workload(self.workload))

    def _fields_of_workload(self, name: str) -> Record:
        """A mix shows the longest prompt, reply and session of its classes, for which it is placed."""
        given = {field: value for field, value in self.given().items() if field in RequestShape.specs()}
        first, *others = load_workload(name)
        if not others:
            own = _class_scenario(name, first.fields).given()
            given |= {HIT_RATE: self.prefix_cache_hit_rate} if HIT_RATE in self.model_fields_set else {}
            return overridden({field: own[field] for field in own.keys() - {"model"}}, given)
        if given:
            raise InputError(f"{name} mixes classes, each with its own `{next(iter(given))}`; edit the file")
        shapes = [each.scenario for each in self.classes]
        return {
            "input_len": max(each.input_len for each in shapes),
            "output_len": max(each.output_len for each in shapes),
            "turns": max((each.turns for each in shapes if each.turns), default=None),
        }


class LoadClass(NamedTuple):
    name: str
    share: float
    scenario: Load
    limits: Slo = Slo()


@cache
def _not_of_pool(role: str) -> tuple[str, ...]:
    return *Pools.names(), *(name for name, spec in FIELDS.items() if role not in spec.pools)


@lru_cache(maxsize=64)
def _mixed_classes(workload: str, _content: str) -> tuple[LoadClass, ...]:
    return tuple(
        LoadClass(name, share, _class_scenario(f"{workload}, class {name}", fields), limits)
        for name, share, fields, limits in load_workload(workload)
    )


def _class_scenario(place: str, fields: Mapping[str, Any]) -> Scenario:
    try:
        scenario = Scenario.from_fields(model="any", **fields)
        if not scenario.has_sessions and (
            unused := [name for name in LaterTurns.names() if fields.get(name)]
        ):
            raise InputError(f"{unused[0]} needs turns above 1")
    except InputError as error:
        raise InputError(f"{place}: {str(error).replace('`', '')}", "workload") from None
    return scenario


FIELDS = Scenario.specs()


def launch_command(command: str | os.PathLike[str], overrides: Mapping[str, Any]) -> "ReadCommand":
    """Read a launch line, or a file that holds one. The reader needs the engines, which need this module."""
    from tensor_cast.launch.reading import read_command

    with blaming("from_command"):
        return read_command(command, overrides)
