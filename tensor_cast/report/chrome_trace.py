"""Typical steps in the Chrome trace format, which Perfetto opens."""

import json
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any

from tensor_cast.results.result import Result


def chrome_trace(*results: Result) -> str:
    """Return the JSON of these results' passes, which ui.perfetto.dev opens.

    It has a process for each device, pass and pipeline stage, with a track per stream and a memory counter.
    """
    return json.dumps({"traceEvents": list(_events(results)), "displayTimeUnit": "ms"})


def _events(results: Sequence[Result]) -> Iterator[dict[str, Any]]:
    ids = count(1)
    for result in results:
        for title, timeline in result.timelines().items():
            processes = {stage: next(ids) for stage in sorted({span.stage for span in timeline.spans})}
            for stage, pid in processes.items():
                name = title + f", stage {stage}" * (len(processes) > 1)
                yield {"ph": "M", "name": "process_name", "pid": pid, "args": {"name": name}}
            tracks: dict[tuple[int, str], dict[str, int]] = {}
            for span in timeline.spans:
                if (key := (span.stage, span.stream)) not in tracks:
                    tracks[key] = {"pid": processes[span.stage], "tid": next(ids)}
                    yield {"ph": "M", "name": "thread_name", "args": {"name": span.stream}} | tracks[key]
                # Perfetto counts nanoseconds, and drops a slice that rounding makes overlap the next.
                start_ns, end_ns = round(span.start_us * 1e3), round((span.start_us + span.duration_us) * 1e3)
                times = {"ts": start_ns / 1e3, "dur": max(0, end_ns - start_ns - 2) / 1e3}
                yield {"ph": "X", "name": span.name, "cat": span.stream} | times | tracks[key]
            for stage, time_us, live_bytes in timeline.memory:
                counter = {"ph": "C", "name": "memory", "args": {"activation_bytes": round(live_bytes)}}
                yield counter | {"pid": processes[stage], "ts": round(time_us, 3)}
