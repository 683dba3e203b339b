"""What `simulate`, `step` and `train` add on request: operators, sensitivity and a Chrome trace."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from tensor_cast.commands.command import ANSWERED, NOTHING_QUALIFIES, Answer, Caller
from tensor_cast.errors import InputError
from tensor_cast.files.records import Record
from tensor_cast.report.document import Report
from tensor_cast.results.figures import SENSITIVITY
from tensor_cast.spec.fields import FieldSection, Topic, declare


class Details(FieldSection):
    ops: bool = declare(
        False,
        Topic.DETAIL,
        "List the operators, which replace the result in JSON, CSV and XLSX.",
        label="Operators",
    )
    sensitivity: bool = declare(False, Topic.DETAIL, "Show what a tenth more of each resource would buy.")
    chrome_trace: str | None = declare(
        None,
        Topic.DETAIL,
        "Write the steps to this file, for ui.perfetto.dev.",
        metavar="FILE",
        is_output=True,
    )


def detailed_answer(
    details: Details,
    caller: Caller,
    results: Sequence[Any],
    records: list[Record],
    report: Callable[[], Report],
    traced: Sequence[Any],
    refusals: Sequence[Record] = (),
) -> Answer:
    """`records` are the operators, or else those of `results` and `refusals`. `traced` are drawn."""
    if details.sensitivity:
        if details.ops and caller.format in ("json", "csv"):
            raise InputError(
                "with `ops` the rows are operators, which have no place for `sensitivity`; drop one"
            )
        report = _with_sensitivity(results, [] if details.ops else records, report)
    if caller.output or (details.ops and caller.format != "table"):  # which hide the messages
        messages = [(each.scenario.device, each.message) for each in results]
        messages += [(each["device"], each["message"]) for each in refusals]
        for device, message in messages:
            if message:
                caller.note(f"{device}: {message}" if len(messages) > 1 else message)
    files = {}
    if details.chrome_trace is not None and traced:
        from tensor_cast.report.chrome_trace import chrome_trace

        files[details.chrome_trace] = partial(chrome_trace, *traced)
    elif details.chrome_trace is not None:
        caller.note("Nothing runs, so no Chrome trace is written.")
    is_running = any(result.status == "ok" for result in results)
    return Answer(records, report, ANSWERED if is_running else NOTHING_QUALIFIES, files=files)


def compared_answer(details: Details, caller: Caller, compared: Any, report: Callable[..., Report]) -> Answer:
    """Return the answer to one question on several devices."""
    results, refusals = compared
    running = [result for result in results if result.status == "ok"]
    if details.ops:
        from tensor_cast.report.steps import operator_records

        records = [row for each in running for row in operator_records(each)]
    else:
        records = compared.records()
    whole_report = partial(report, results, refusals, operators=details.ops)
    return detailed_answer(details, caller, results, records, whole_report, running, refusals)


def _with_sensitivity(
    results: Sequence[Any], records: list[Record], report: Callable[[], Report]
) -> Callable[[], Report]:
    """Add each result's sensitivity to its record, and return the report with a section for each."""
    from tensor_cast.planner.sensitivity import sensitivity
    from tensor_cast.report.steps import sensitivity_section

    tables = list(map(sensitivity, results))
    for record, rows in zip(records, tables, strict=False):
        for row in rows:
            prefix = f"{SENSITIVITY}{row['resource'].replace(' ', '_')}/"
            record |= {prefix + key.partition("/")[2]: pct for key, pct in row.items() if key != "resource"}
    sections = [
        sensitivity_section(each.scenario.device, rows)
        for each, rows in zip(results, tables, strict=True)
        if rows
    ]

    def extended() -> Report:
        plain = report()
        return plain._replace(sections=[*plain.sections, *sections])

    return extended
