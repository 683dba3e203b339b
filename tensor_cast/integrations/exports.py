"""`export`: what other tools load, predicted. Each format gives the content of its files."""

import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from tensor_cast.errors import InputError, UnusedFieldError
from tensor_cast.files import write_atomically
from tensor_cast.files.text import FilePath, naming_write_faults, read_bytes, write_together
from tensor_cast.integrations import kubernetes, planner_profiles
from tensor_cast.planner.goal import Goal
from tensor_cast.planner.odds import DEFAULT_CONFIDENCE, checked_confidence
from tensor_cast.planner.workers import Progress
from tensor_cast.spec.scenario import Scenario, as_scenario
from tensor_cast.spec.slo import Slo

TARGETS = ("dynamo", "aibrix", "llm-d", "kubernetes")


def export(
    model: str | Scenario,
    *,
    to: str,
    output: FilePath | None = None,
    name: str | None = None,
    image: str | None = None,
    max_ttft_ms: float | None = None,
    max_tpot_ms: float | None = None,
    max_e2e_s: float | None = None,
    percentile: float | None = None,
    confidence: float | None = None,
    progress: Progress | None = None,
    **fields: Any,
) -> Any:
    """Returns the content, and writes it to `output`, which for Dynamo is a folder.

    `name` and `image` are those of the Kubernetes deployment. Other keywords are `Scenario` fields.
    """
    if to not in TARGETS:
        raise InputError(f"`to` must be one of {', '.join(TARGETS)}, not {to!r:.40}")
    scenario = as_scenario(model, fields)
    limits = Slo.checked(
        max_ttft_ms=max_ttft_ms, max_tpot_ms=max_tpot_ms, max_e2e_s=max_e2e_s, percentile=percentile
    )
    goal = Goal(
        limits, confidence=checked_confidence(DEFAULT_CONFIDENCE if confidence is None else confidence)
    )
    options = limits._asdict() | {"confidence": confidence, "name": name, "image": image}
    for option, value in options.items():
        if value is not None and to not in (
            ("kubernetes",) if option == "image" else ("kubernetes", "aibrix")
        ):
            raise UnusedFieldError(option, f"the {to} format has no place for it")
    if to == "dynamo" and output is not None:
        _check_folder(Path(output))
    makers: dict[str, Callable[[], Any]] = {
        "dynamo": lambda: planner_profiles.dynamo(scenario),
        "aibrix": lambda: planner_profiles.aibrix(scenario, goal, name, progress),
        "llm-d": lambda: planner_profiles.llm_d(scenario, progress),
        "kubernetes": lambda: kubernetes.manifest(scenario, goal, name, image, progress),
    }
    content = makers[to]()
    if output is not None and to == "dynamo":
        with naming_write_faults(output):
            Path(output).mkdir(exist_ok=True)
        write_together({Path(output, file): as_text(data) for file, data in content.items()})
    elif output is not None:
        write_atomically(output, as_text(content))
    return content


def as_text(content: Any) -> str:
    return content if isinstance(content, str) else json.dumps(content, indent=1) + "\n"


def _check_folder(folder: Path) -> None:
    """A profile that was measured on real devices is worth more than ours."""
    if (os.path.lexists(folder) and not folder.is_dir()) or not folder.parent.is_dir():
        raise InputError(f"Dynamo's profile is a folder, and {folder} cannot be one")
    for file in [*folder.glob("selected_*_interpolation/raw_data.npz"), *folder.glob("*_raw_data.json")]:
        if planner_profiles.MARK.encode() not in read_bytes(file):
            raise InputError(f"{file} is a profile that tcast did not write; give `output` another folder")
