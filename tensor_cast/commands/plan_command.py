"""`plan`: what to deploy, and what it costs."""

from functools import partial

from tensor_cast.commands.command import (
    ANSWERED,
    NOTHING_QUALIFIES,
    SUFFIXES_WITH_HTML,
    Answer,
    Caller,
    Command,
)
from tensor_cast.planner.plan_request import PlanRequest
from tensor_cast.planner.plans import plans_of
from tensor_cast.report.plan_report import advice, answer, plan_report
from tensor_cast.spec.fields import Topic, declare


class ShownPlanRequest(PlanRequest):
    all: bool = declare(False, Topic.DETAIL, "Show every plan, and more columns, in the table.")


def run(request: ShownPlanRequest, caller: Caller) -> Answer:
    with caller.progress("Searching") as update:
        plans = plans_of(request, caller.executor, update)
    return Answer(
        plans,
        partial(plan_report, plans, every_row=request.all or caller.format in ("html", "xlsx")),
        ANSWERED if plans else NOTHING_QUALIFIES,
        remarks=[answer(plans), *advice(plans).values(), *plans.skipped, *plans.reversals],
    )


COMMAND = Command(
    ShownPlanRequest,
    run,
    examples=[
        "tcast plan Qwen/Qwen3-32B --device H100 H200 --num-devices 8 --max-tpot-ms 50",
        "tcast plan Qwen/Qwen3-32B --device H100 --request-rate 40 --max-ttft-ms 2000",
        "tcast plan Qwen/Qwen3-32B --device H100 H200 --weights bf16 fp8 --request-rate 40 --max-tpot-ms 30 "
        "--price-per-hour H100=2.5 H200=3.2",
        "tcast plan Qwen/Qwen3-8B --device H100 --trace traffic.csv --max-ttft-ms 1000",
    ],
    epilog="With `num_devices`, it finds the most throughput. With only a `request_rate`, a `trace` or a "
    "`concurrency` of sessions, it finds the fewest devices. It tries each value of a flag that has several.",
    suffixes=SUFFIXES_WITH_HTML,
    is_parallel=True,
    schedules=True,
)
