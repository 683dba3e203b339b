"""`tcast step`: one forward pass."""

import argparse

from tensor_cast.spec.questions import StepSpec
from tensor_cast.spec.scenario import Scenario

from .flags import add_detail_arguments, add_scenario_arguments, scenario_fields
from .notes import note, tracing_shown
from .output import SUFFIXES_WITH_HTML, write_file
from .simulate import emit_with_sensitivity

EXAMPLES = """examples:
  tcast step Qwen/Qwen3-32B --device H100 --num-devices 4 --batch-size 32 \\
      --query-len 4 --context-len 8192 --decode --ops
  tcast step Qwen/Qwen3-8B --device H100 --batch-size 1 40 \\
      --query-len 2048 1 --context-len 0 3000 --output step.html"""
_SIZES = {
    "batch_size": (1, "requests of one attention rank; several numbers give a mixed batch"),
    "query_len": (1, "tokens that each adds"),
    "context_len": (0, "tokens that each has cached"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(output_suffixes=SUFFIXES_WITH_HTML)
    add = parser.add_argument_group("the batch").add_argument
    for name, (default, text) in _SIZES.items():
        flag, meaning = f"--{name.replace('_', '-')}", f"{text} (default: {default})"
        add(flag, dest=f"step_{name}", type=int, nargs="+", default=[default], metavar="N", help=meaning)
    add("--decode", action="store_true", help="run longer queries with the decode kernels too, as drafts are")
    add_detail_arguments(parser)
    add_scenario_arguments(parser, without=Scenario.names_outside(StepSpec))


def run(args: argparse.Namespace) -> int:
    fields = scenario_fields(args)
    if drafts := fields.get("speculative_tokens"):
        note(
            f"The command's drafts are left out; --query-len {int(drafts) + 1} --decode is the pass that "
            "checks them"
        )
    scenario = Scenario.from_fields(
        **{name: value for name, value in fields.items() if name not in Scenario.names_outside(StepSpec)}
    )

    from tensor_cast.report.chrome_trace import chrome_trace
    from tensor_cast.report.step_report import step_report
    from tensor_cast.results.step_result import step

    with tracing_shown():
        result = step(
            scenario, decode=args.decode, **{name: getattr(args, f"step_{name}") for name in _SIZES}
        )
    records = result.operators() if args.ops else [result.to_record()]
    emit_with_sensitivity(
        records, [result], args, lambda: step_report(result, operators=args.ops or args.format == "html")
    )
    if result.message and (args.output or (args.ops and args.format != "table")):
        note(result.message)
    if args.chrome_trace is not None:
        write_file(args.chrome_trace, chrome_trace([result]))
    return 0 if result.status == "ok" else 1
