"""The report of `probe`."""

from tensor_cast.calibration.probing.probe import Probed
from tensor_cast.report.document import Report, Section
from tensor_cast.report.labels import show

_MEASURES = {"ttft_ms": "TTFT", "tpot_ms": "TPOT", "step_ms": "Step"}
_COLUMNS = {
    "load": "Load",
    "measure": "",
    "measured": "Measured\nms",
    "before": "Before\nerror %",
    "after": "After\nerror %",
}


def probe_report(found: Probed, path: str) -> Report:
    fit, errors = found.fit, found.errors_pct
    answer = "The fit could not be checked, so its predictions keep their usual ranges."
    if errors:
        misses = " and ".join(f"{pct:.1f}% for {_MEASURES[column]}" for column, pct in errors.items())
        answer = f"On loads that it was not fitted to, the calibration is off by {misses}, at the median."
    rows = [
        [
            {"load": "" if place else after.run.name, "measure": _MEASURES[column], "measured": value}
            | {"before": before.error_pct(column), "after": after.error_pct(column)}
            for place, (column, value) in enumerate(after.run.measured.items())
        ]
        for before, after in zip(fit.before, fit.after, strict=True)
    ]
    split = len(rows) - fit.checks
    sections = [
        Section(title, rows=[row for load in loads for row in load], columns=_COLUMNS)
        for title, loads in (("Fitted loads", rows[:split]), ("Checks", rows[split:]))
        if loads
    ]
    facts = {
        "Network": f"Its round trip of {show(found.round_trip_ms)} ms is left out of every TTFT.",
        "Next": f"Give --engine-profile {path} to tcast advise, simulate or plan.",
    }
    return Report(answer, [*sections, Section(facts=facts)], [], warnings=found.warnings)
