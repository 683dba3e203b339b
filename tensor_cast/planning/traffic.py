"""Planning for a trace: its mean load picks the finalists, and replay has the last word."""

import math
from statistics import fmean
from typing import Any, NamedTuple

from tensor_cast.errors import InputError
from tensor_cast.files.headings import ColumnMap
from tensor_cast.files.records import Record
from tensor_cast.planning.goal import NOT_FITTING, Goal, Point, outlay
from tensor_cast.planning.search import shrink
from tensor_cast.scenario import Scenario
from tensor_cast.serving.replay import ReplayResult, replay
from tensor_cast.serving.result import Result
from tensor_cast.serving.traces import Trace, read_trace

FINALISTS = 3
MOST_GROWTH = 8
"""A layout that misses on this many times the replicas that the mean load takes is given up."""


class Traffic(NamedTuple):
    path: str
    columns: ColumnMap | None
    trace: Trace
    time_scale: float
    percentile: float
    routing: str

    @classmethod
    def read(
        cls, path: str, columns: ColumnMap | None, time_scale: float, percentile: float, routing: str
    ) -> "Traffic":
        trace = read_trace(path, columns)
        if not trace.workload.arrival_s.any():
            raise InputError(f"the requests of {path} all arrive at once, so it has no rate to size for")
        return cls(path, columns, trace, time_scale, percentile, routing)

    def mean_load(self) -> dict[str, Any]:
        requests = self.trace.workload.requests()
        return {
            "request_rate": len(requests) / max(r.arrival_s for r in requests) * self.time_scale,
            "input_len": round(fmean(r.input_len for r in requests)),
            "output_len": round(fmean(r.output_len for r in requests)),
            "max_model_len": max(r.input_len + r.output_len for r in requests),
        }

    def replay(self, scenario: Scenario, goal: Goal) -> ReplayResult:
        return replay(
            scenario.replace(load=None, request_rate=None, input_len=None, output_len=None),
            trace=self.trace,
            columns=self.columns,
            time_scale=self.time_scale,
            routing=self.routing,
            max_ttft_ms=goal.limits.get("ttft_ms"),
            max_tpot_ms=goal.limits.get("tpot_ms"),
        )

    def record(self, result: ReplayResult) -> Record:
        """The row of a replay, with the figures that were held to the limits."""
        figures = {
            f"plan/{m}": result.percentile(m, self.percentile) for m in ("ttft_ms", "tpot_ms", "e2e_s")
        }
        return result.to_record() | {"replay/trace": self.path, "plan/percentile": self.percentile} | figures

    def check(self, scenario: Scenario, goal: Goal) -> list[Point]:
        """Replay a finalist, on as few replicas as meet the limits where their number is open."""
        points = []

        def meets(scenario: Scenario) -> bool:
            points.append(self._judge(scenario, goal))
            return points[-1].meets

        if goal.free == "devices":
            shrink(scenario, meets, MOST_GROWTH)
        else:
            meets(scenario)
        return points

    def _judge(self, scenario: Scenario, goal: Goal) -> Point:
        result = self.replay(scenario, goal)
        record = result.to_record()
        if record["requests/refused"]:
            return Point(scenario, NOT_FITTING, "memory")
        strain, binds = goal.strain(
            {metric: result.percentile(metric, self.percentile) for metric in goal.limits}
        )
        if strain < 1:
            # A short trace ends before a queue that keeps growing shows in its latencies.
            hit_rate = min(record["requests/prefix_cache_hit_rate"], 0.99)
            steady = Goal({}, None).judge(Result.of(scenario.replace(prefix_cache_hit_rate=hit_rate)))
            strain, binds = (strain, binds) if steady.meets else (steady.strain, steady.binds)
        speed = 1e3 / (record["latency/tpot_ms"] or math.inf)
        front = speed, record["throughput/output_tokens_per_s_per_device"]
        return Point(scenario, strain, binds, 1 / outlay(scenario), record["latency/e2e_s"], front)


def finalists(leaders: list[Point]) -> list[Point]:
    """The best by the estimate, and the best of each width, since long prompts want wider ones."""
    widths: dict[tuple[str, int | None], Point] = {}
    for point in leaders:
        if point.binds != "memory" and not point.scenario.disaggregated:
            widths.setdefault((point.scenario.device, point.scenario.tp), point)
    return list(dict.fromkeys([*leaders[:FINALISTS], *widths.values()]))
