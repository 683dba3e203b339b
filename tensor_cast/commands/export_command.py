"""`export`: a profile for a serving planner, or a manifest."""

import os
from typing import Any

from tensor_cast.commands.command import YAML_SUFFIXES, Answer, Caller, Command, Document
from tensor_cast.commands.overwrites import Outputs
from tensor_cast.errors import InputError
from tensor_cast.files.text import FilePath
from tensor_cast.integrations.exports import ExportRequest, as_text, export_of, write_export
from tensor_cast.planner.workers import Progress
from tensor_cast.spec.command_request import takes
from tensor_cast.spec.scenario import Scenario


@takes(ExportRequest)
def export(
    model: str | Scenario | None = None,
    *,
    output: FilePath | None = None,
    progress: Progress | None = None,
    **keywords: Any,
) -> Any:
    """Return what the tool named by `to` loads, and write it to `output`, which for Dynamo is a folder.

    Other keywords are `Scenario` fields.
    """
    request = ExportRequest(model=model, **keywords)
    caller = Caller(outputs=Outputs({"output": None if output is None else os.fspath(output)}))
    COMMAND.protect_inputs(request, caller)
    with COMMAND.guard_outputs(caller):
        content = export_of(request, output, progress)
    if output is not None:
        write_export(request, content, output)
    return content


def run(request: ExportRequest, caller: Caller) -> Answer:
    is_manifest = request.to == "kubernetes"
    if caller.format in ("csv", "xlsx") or (caller.format == "json" and is_manifest):
        raise InputError(f"the format of `to` {request.to} is its own, and not {caller.format}", "format")
    with caller.progress("Simulating") as update:
        content = export_of(request, caller.output, update)
    for part in () if is_manifest or not isinstance(content, dict) else (content, *content.values()):
        if isinstance(part, dict) and "description" in part:
            caller.note(part["description"])
    if request.to == "dynamo" and caller.output is not None:  # which is a folder
        write_export(request, content, caller.output)
        caller.note(f"Wrote {caller.output}")
        return Answer(is_empty=True)
    return Answer(
        document=Document(as_text(content), "application/yaml" if is_manifest else "application/json")
    )


COMMAND = Command(
    ExportRequest,
    run,
    examples=[
        "tcast export Qwen/Qwen3-32B --device H200 --to dynamo --output profile",
        "tcast export Qwen/Qwen3-32B --device H200 --to kubernetes --request-rate 20 --max-tpot-ms 40 "
        "--output deployment.yaml",
        "tcast export Qwen/Qwen3-32B --device H200 --to aibrix --price-per-hour 3.2 --max-ttft-ms 2000 "
        "--output h200.json",
    ],
    suffixes=(*YAML_SUFFIXES, ".json", ".txt", ""),
)
