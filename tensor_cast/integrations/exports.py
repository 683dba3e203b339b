"""`export`: what other tools load, predicted. Each format gives the content of its files."""

import json
import os
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, ClassVar, Literal

from tensor_cast.errors import InputError, UnusedFieldError
from tensor_cast.files import write_atomically
from tensor_cast.files.text import FilePath, naming_write_faults, read_bytes, write_together
from tensor_cast.integrations import kubernetes, planner_profiles
from tensor_cast.planner.goal import Goal
from tensor_cast.planner.workers import Progress
from tensor_cast.spec.command_options import Confidence, ScenarioRequest
from tensor_cast.spec.fields import REQUIRED, Topic, declare
from tensor_cast.spec.pictures import Denoising
from tensor_cast.spec.slo import CompleteLimits, LatencyLimits


class ExportRequest(CompleteLimits, Confidence, ScenarioRequest):
    WITHOUT = Denoising.names()
    LEFT_OUT: ClassVar[Mapping[str, str]] = {
        "num_devices": "1, or for a manifest with a `request_rate` the fewest that serve it"
    }

    to: Literal["dynamo", "aibrix", "llm-d", "kubernetes"] = declare(
        REQUIRED,
        Topic.COMMAND,
        "The tool that will load the output.",
        is_common=True,
        metavar="TOOL",
        parse=lambda _, value: value.lower() if isinstance(value, str) else value,
    )
    name: str | None = declare(
        None, Topic.COMMAND, "The name of the Kubernetes deployment, which AIBrix also needs.", is_common=True
    )
    image: str | None = declare(
        None, Topic.COMMAND, "The image of the manifest's container.", is_common=True, metavar="IMAGE"
    )

    def problems(self) -> Iterator[InputError]:
        unused = [] if self.to == "kubernetes" else ["image"]
        if self.to not in ("kubernetes", "aibrix"):
            unused += [*LatencyLimits.names(), "confidence", "name"]
        for name in filter(self.is_given, unused):
            yield UnusedFieldError(name, f"the {self.to} format has no place for it")


def export_of(request: ExportRequest, output: FilePath | None, progress: Progress | None) -> Any:
    """Return the content that is meant for `output`."""
    scenario, goal = request.scenario(), Goal(request.slo, confidence=request.confidence)
    to, name, image = request.to, request.name, request.image
    if to == "kubernetes" and "request_rate" in request.fields and "num_devices" not in request.fields:
        scenario = scenario.replace(
            num_devices=None
        )  # as in `plan`, a command's devices are then the question
    if to == "dynamo" and output is not None:
        _check_folder(Path(output))
    makers: dict[str, Callable[[], Any]] = {
        "dynamo": lambda: planner_profiles.dynamo(scenario),
        "aibrix": lambda: planner_profiles.aibrix(scenario, goal, name, progress),
        "llm-d": lambda: planner_profiles.llm_d(scenario, progress),
        "kubernetes": lambda: kubernetes.manifest(scenario, goal, name, image, progress),
    }
    return makers[to]()


def write_export(request: ExportRequest, content: Any, output: FilePath) -> None:
    if request.to == "dynamo":
        with naming_write_faults(output):
            Path(output).mkdir(exist_ok=True)
        write_together({Path(output, file): as_text(data) for file, data in content.items()})
    else:
        write_atomically(output, as_text(content))


def as_text(content: Any) -> str:
    return content if isinstance(content, str) else json.dumps(content, indent=1) + "\n"


def _check_folder(folder: Path) -> None:
    """A profile that was measured on real devices is worth more than ours."""
    if (os.path.lexists(folder) and not folder.is_dir()) or not folder.parent.is_dir():
        raise InputError(f"Dynamo's profile is a folder, and {folder} cannot be one")
    for file in [*folder.glob("selected_*_interpolation/raw_data.npz"), *folder.glob("*_raw_data.json")]:
        if planner_profiles.MARK.encode() not in read_bytes(file):
            raise InputError(f"{file} is a profile that tcast did not write; give `output` another folder")
