"""The page of any result's kernels, for callers of the library."""

from tensor_cast.errors import InputError
from tensor_cast.planner.sensitivity import sensitivity
from tensor_cast.report.document import Report
from tensor_cast.report.labels import show
from tensor_cast.report.page import page
from tensor_cast.report.steps import kernel_section, operator_section, sensitivity_section, time_section
from tensor_cast.results.result import Result


def kernel_page(result: Result) -> str:
    """Return an HTML page of a result's passes, with their roofline, streams, operators and sensitivity."""
    phases = [phase for phase in result.phases.values() if phase.operators]
    if not phases:
        raise InputError(f"this result runs no kernels. {result.message}".strip())
    device = phases[-1].device.name
    times = " and ".join(f"{show(phase.time_us / 1e3)} ms in its {phase.name} pass" for phase in phases)
    sections = [time_section(phases, alone=True), kernel_section(phases)]
    if rows := sensitivity(result):
        sections.append(sensitivity_section(device, rows))
    sections += [operator_section(phase, alone=True) for phase in phases]
    answer = f"{result.scenario.model} takes {times} on {device}."
    warnings = result.warnings if result.status == "ok" else [result.message]
    return page(Report(answer, sections, [result.to_record()], warnings=warnings), "")
