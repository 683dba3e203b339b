"""`tcast export`: a profile for a serving planner, or a manifest."""

import argparse

from tensor_cast.errors import InputError
from tensor_cast.spec.pictures import Denoising
from tensor_cast.spec.scenario import Scenario
from tensor_cast.spec.slo import Slo

from .flags import add_limit_arguments, add_scenario_arguments, flagged_fields, positive_float
from .notes import note, progress, tracing_shown
from .output import write

EXAMPLES = """examples:
  tcast export Qwen/Qwen3-32B --device H200 --to dynamo --output profile
  tcast export Qwen/Qwen3-32B --device H200 --to aibrix --price-per-hour 3.2 \\
      --max-ttft-ms 2000 --output h200.json
  tcast export Qwen/Qwen3-32B --device H200 --to kubernetes --request-rate 20 \\
      --max-tpot-ms 40 --output deployment.yaml"""
_OPTIONS = (*Slo._fields, "to", "confidence", "name", "image")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(output_suffixes=(".json", ".yaml", ".yml", ".txt", ""), output_may_be_a_folder=True)
    group = parser.add_argument_group("export")
    add = group.add_argument
    add("--to", type=str.lower, required=True, metavar="TOOL", help="dynamo, aibrix, llm-d or kubernetes")
    add("--name", metavar="NAME", help="of the Kubernetes deployment, also for AIBrix")
    add("--image", metavar="IMAGE", help="of its container")
    add_limit_arguments(group)
    add(
        "--confidence",
        type=positive_float,
        metavar="X",
        help="least odds that the limits hold (default: 0.8)",
    )
    add_scenario_arguments(parser, without=Denoising.names())


def run(args: argparse.Namespace) -> int:
    if args.format == "csv" or (args.format == "json" and args.to == "kubernetes"):
        raise InputError(f"the format of --to {args.to} is its own, and not {args.format}")
    if args.from_command is None:
        scenario = Scenario.from_fields(**flagged_fields(args))
    else:
        with tracing_shown():
            scenario = Scenario.from_command(args.from_command, **flagged_fields(args))

    from tensor_cast.integrations.exports import as_text, export

    with tracing_shown(), progress("Simulating") as update:
        options = {name: getattr(args, name) for name in _OPTIONS}
        content = export(scenario, output=args.output, progress=update, **options)
    if args.output is None:
        write(as_text(content), args)
    else:
        note(f"Wrote {args.output}")
    for part in (content, *content.values()) if isinstance(content, dict) else ():
        if isinstance(part, dict) and "description" in part:
            note(part["description"])
    return 0
