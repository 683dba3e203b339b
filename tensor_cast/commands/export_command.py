"""`export`: a profile for a serving planner, or a manifest."""

from tensor_cast.commands.command import YAML_SUFFIXES, Answer, Caller, Command, Document
from tensor_cast.errors import InputError
from tensor_cast.integrations.exports import ExportRequest, as_text, export_of


def run(request: ExportRequest, caller: Caller) -> Answer:
    is_manifest = request.to == "kubernetes"
    if caller.format in ("csv", "xlsx") or (caller.format == "json" and is_manifest):
        raise InputError(f"the format of `to` {request.to} is its own, and not {caller.format}", "format")
    with caller.progress("Simulating") as update:
        content = export_of(request, caller.output, update)
    if caller.output is not None:
        caller.note(f"Wrote {caller.output}")
    for part in () if is_manifest or not isinstance(content, dict) else (content, *content.values()):
        if isinstance(part, dict) and "description" in part:
            caller.note(part["description"])
    if caller.output is not None:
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
