"""`tcast train`: one training run, or the same on several devices."""

import argparse

from tensor_cast.spec.training_scenario import TRAINING_FIELDS, TrainingScenario

from .flags import add_detail_arguments, add_field_arguments, flagged_fields, parse_prices
from .notes import tracing_shown
from .output import SUFFIXES_WITH_HTML
from .simulate import emit_results

EXAMPLES = """examples:
  tcast train Qwen/Qwen3-32B --device H100 --num-devices 64 --seq-len 8192 \\
      --micro-batch 1 --global-batch 128
  tcast train Qwen/Qwen3-8B --device RTX_4090 --method qlora --seq-len 2048
  tcast train Qwen/Qwen3-8B --device H100 B200 --num-devices 32 \\
      --global-batch 512 --train-tokens 1e11 --price-per-hour H100=2.5 B200=5"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(output_suffixes=SUFFIXES_WITH_HTML)
    add_field_arguments(parser, TRAINING_FIELDS, several=["device", "price_per_hour"], without=["task"])
    add_detail_arguments(parser)


def run(args: argparse.Namespace) -> int:
    fields = flagged_fields(args, TRAINING_FIELDS)
    prices = parse_prices(fields.pop("price_per_hour", None), args.device)
    scenario = TrainingScenario.from_fields(**fields | {"device": None})

    from tensor_cast.planner.choices import compare
    from tensor_cast.report.training_report import training_report
    from tensor_cast.results.training_result import TrainingResult

    with tracing_shown():
        compared = compare(TrainingResult.of, scenario, args.device, prices)
    return emit_results(*compared, args, lambda: training_report(*compared, operators=args.ops))
