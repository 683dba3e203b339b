"""`tcast plan`: what to deploy, and what it costs."""

import argparse

from tensor_cast.spec.fields import POOLS
from tensor_cast.spec.scenario import FIELDS

from .flags import (
    add_column_argument,
    add_limit_arguments,
    add_scenario_arguments,
    add_trace_model_argument,
    flagged_fields,
    parse_columns,
    parse_prices,
    positive_float,
)
from .notes import note, note_slow_scheduler, progress, tracing_shown
from .output import SUFFIXES_WITH_HTML, emit_report
from .workers import add_worker_arguments, executor

EXAMPLES = """examples:
  tcast plan Qwen/Qwen3-32B --device H100 H200 MI300X --num-devices 8 \\
      --max-ttft-ms 2000 --max-tpot-ms 50
  tcast plan Qwen/Qwen3-32B --device H100 H200 --weights bf16 fp8 \\
      --request-rate 40 --max-tpot-ms 30 --price-per-hour H100=2.5 H200=3.2
  tcast plan Qwen/Qwen3-8B --device H100 --trace traffic.csv --max-ttft-ms 1000

Give --num-devices for the most throughput from them, or only --request-rate,
--trace or a --concurrency of sessions for the fewest devices. A flag that takes
several values allows each."""
_SEVERAL = (
    "device",
    "price_per_hour",
    "engine",
    "weights",
    "activations",
    "kv_dtype",
    "speculative_tokens",
    "micro_batches",
    "max_num_batched_tokens",
)
_OPTIONS = (
    "max_ttft_ms",
    "max_tpot_ms",
    "max_e2e_s",
    "trace",
    "trace_model",
    "time_scale",
    "percentile",
    "confidence",
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(output_suffixes=SUFFIXES_WITH_HTML)
    search = parser.add_argument_group("limits and search")
    add_limit_arguments(search)
    add = search.add_argument
    add(
        "--confidence",
        type=positive_float,
        metavar="X",
        help="least odds that the limits hold (default: 0.8)",
    )
    add("--no-disaggregate", action="store_true", help="leave out separate prefill and decode pools")
    add("--mix-vendors", action="store_true", help="also pair pools whose devices are of different vendors")
    add("--all", action="store_true", help="show every plan and more columns in the table")
    traffic = parser.add_argument_group("real traffic")
    add = traffic.add_argument
    add("--trace", metavar="FILE", help="size for these requests")
    add_column_argument(traffic)
    add_trace_model_argument(traffic)
    add("--time-scale", type=positive_float, metavar="X", help="2 plays the trace twice as fast")
    add_scenario_arguments(
        parser, several=_SEVERAL, without=[name for name in FIELDS if name.startswith(POOLS)]
    )
    add_worker_arguments(parser)


def run(args: argparse.Namespace) -> int:
    from tensor_cast.planner.plans import plan
    from tensor_cast.report.plan_report import advice, answer, plan_report

    fields = flagged_fields(args) | {"price_per_hour": parse_prices(args.price_per_hour, args.device)}
    fields |= {name: getattr(args, name) for name in _OPTIONS if getattr(args, name) is not None}
    fields["columns"] = parse_columns(args.column)
    note_slow_scheduler()
    with executor(args) as workers, tracing_shown(), progress("Searching") as update:
        plans = plan(
            **fields,
            disaggregate=not args.no_disaggregate,
            from_command=args.from_command,
            mix_vendors=args.mix_vendors,
            executor=workers,
            progress=update,
        )
    emit_report(
        plans, args, lambda: plan_report(plans, every_row=args.all or args.format in ("html", "xlsx"))
    )
    if args.format != "table" or args.output:
        for line in [answer(plans), *advice(plans).values(), *plans.skipped]:
            note(line)
    return 0 if plans else 1
