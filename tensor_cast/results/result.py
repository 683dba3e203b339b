"""What every answer has, whatever the model does."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from tensor_cast.files.records import Record
from tensor_cast.results.as_run import with_as_run
from tensor_cast.spec.base import RECORD_VERSION
from tensor_cast.spec.remedy import Remedy
from tensor_cast.timeline.inspection import Timeline
from tensor_cast.timeline.phases import Phase


class Result(ABC):
    """`to_record()` gives every figure as one flat row."""

    scenario: Any
    """The question, with the fields of its kind."""

    @property
    @abstractmethod
    def status(self) -> str:
        """ok, or does_not_fit."""

    @property
    @abstractmethod
    def message(self) -> str:
        """Why it does not fit, or else the warnings."""

    @property
    @abstractmethod
    def warnings(self) -> tuple[str, ...]: ...

    @property
    @abstractmethod
    def phases(self) -> dict[str, Phase]:
        """Its distinct passes or, of a server, its typical ones. None if it does not fit."""

    @property
    def remedies(self) -> tuple[Remedy, ...]:
        """What would make it fit, if it does not."""
        return ()

    @abstractmethod
    def to_record(self) -> Record: ...

    @abstractmethod
    def at(self, **changes: Any) -> "Result":
        """The same layout under other settings."""

    def _whole_record(self, figures: Record) -> Record:
        """Return the row of its scenario, its status and these figures."""
        outcome = {"status": self.status, "message": self.message}
        return with_as_run(self.scenario.to_record() | outcome | figures) | {"format_version": RECORD_VERSION}

    def ladder(self) -> Sequence["Result"]:
        """The same layout at doubling loads, where it has a load."""
        return [self] if self.status == "ok" else []

    def time_shares(self) -> dict[str, dict[str, float]]:
        """Of each phase, by kind of operator; `host` is what the engine adds to its kernels."""
        return {key: dict(phase.shares) for key, phase in self.phases.items()}

    def timelines(self) -> dict[str, Timeline]:
        return {f"{phase.device.name} {key}": phase.timeline for key, phase in self.phases.items()}
