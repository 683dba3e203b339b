"""`replay`: a trace, or a generated load, request by request."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

from tensor_cast.commands.command import (
    ANSWERED,
    NOTHING_QUALIFIES,
    SUFFIXES_WITH_HTML,
    Answer,
    Caller,
    Command,
)
from tensor_cast.errors import InputError
from tensor_cast.files.records import Record
from tensor_cast.files.text import Content
from tensor_cast.report.record_formats import to_csv, to_json
from tensor_cast.report.replay_report import replay_report
from tensor_cast.results.replay_result import ReplayRequest, replay_of
from tensor_cast.spec.fields import Topic, declare

_WRITERS: dict[str, Callable[[list[Record]], Content]] = {".csv": to_csv, ".json": to_json}


class DetailedReplayRequest(ReplayRequest):
    requests_output: str | None = declare(
        None,
        Topic.DETAIL,
        "Also write a row for each request to this CSV or JSON file.",
        metavar="FILE",
        is_output=True,
    )
    over_time_output: str | None = declare(
        None,
        Topic.DETAIL,
        "Also write the queue, the KV cache's use and the latency over time to this CSV or JSON file.",
        metavar="FILE",
        is_output=True,
    )

    def problems(self) -> Iterator[InputError]:
        for name in self.names("is_output"):
            path = getattr(self, name)
            if path is not None and Path(path).suffix.lower() not in _WRITERS:
                yield InputError(f"{path} should end in .csv or .json", name)


def run(request: DetailedReplayRequest, caller: Caller) -> Answer:
    with caller.progress("Replaying requests") as update:
        result = replay_of(request, update)
    tables = {request.requests_output: result.requests, request.over_time_output: result.over_time}
    return Answer(
        [result.to_record()],
        partial(replay_report, result),
        ANSWERED if result.status == "ok" else NOTHING_QUALIFIES,
        files={path: partial(_content, path, rows) for path, rows in tables.items() if path},
    )


def _content(path: str, rows: Callable[[], Iterable[Record]]) -> Content:
    return _WRITERS[Path(path).suffix.lower()](list(rows()))


COMMAND = Command(
    DetailedReplayRequest,
    run,
    examples=[
        "tcast replay Qwen/Qwen3-32B --device H100 --num-devices 8 --trace traffic.csv",
        "tcast replay Qwen/Qwen3-8B --device H100 --request-rate 20 --max-ttft-ms 2000",
    ],
    epilog="A request counts as goodput only within `max_ttft_ms` and `max_tpot_ms`.",
    suffixes=SUFFIXES_WITH_HTML,
    schedules=True,
)
