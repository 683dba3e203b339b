"""Puts messages and remedies in the words of a screen, whose reader has no flags and no files of tcast's."""

import re
from collections.abc import Mapping
from typing import Any

from tensor_cast.report.document import Report
from tensor_cast.server.page.screens import Screen
from tensor_cast.spec.fields import DECLARED

_REWORDED = {
    r"^the fleet, \w+ entry \d+(, column [^:]+)?: ": "",
    r"the grid of (\S+) ends at (\d+); use fewer, or give its comm_grid a larger level": (
        r"at most \2 of \1 can be linked; use fewer"
    ),
    r"(; did you mean .*\?|;) `tcast models` lists those that work offline": "",
    r"more are in --all, --format csv and --output": "more are in the downloads",
    r"--output has them all": "the workbook has them all",
    r"\bset (host/\S+( and \S+)*) to yours": r"give your own \1 under `set`",
    r"--column\b": "`columns`",
    # Any other flag is an engine's.
    r"--(set|weights|percentile|confidence|allow-formats)(?![\w-])": r"`\1`",
    r"\bthe cell is blank": "fill this in",
}
_NAME = re.compile(r"`([\w-]+)`|(?<![\w/-])([a-z]+(?:_[a-z0-9]+)+)\b")


def worded(screen: Screen, text: str) -> str:
    """A bare name stays if it is the engine's own, such as max_num_seqs."""
    labels = {control.name.rpartition(".")[2]: control.label for control in screen.controls.values()}

    def label(found: re.Match[str]) -> str:
        name = str(found[found.lastindex or 0]).replace("-", "_")
        is_engines = (
            found[2] and screen.command != "fleet" and not any(s.label for s in DECLARED.get(name, ()))
        )
        return f"“{labels[name]}”" if name in labels and not is_engines else found[0]

    for pattern, replacement in _REWORDED.items():
        text = re.sub(pattern, replacement, text)
    return _NAME.sub(label, text).replace("`", "")


def as_sentence(screen: Screen, message: str) -> str:
    text = worded(screen, message)
    first = text[:1].upper() if re.match(r"[a-z]+[ ,]", text) else text[:1]
    return f"{first}{text[1:]}{'' if text.endswith(('.', '?')) else '.'}"


def worded_report(screen: Screen, report: Report) -> Report:
    """The notes of a command to copy stay as they are, since their flags are the engine's."""
    sections = [
        each if each.code else each._replace(notes=[worded(screen, note) for note in each.notes])
        for each in report.sections
    ]
    return report._replace(
        answer=worded(screen, report.answer),
        odds=worded(screen, report.odds),
        warnings=[worded(screen, warning) for warning in report.warnings],
        sections=sections,
    )


def remedy_label(screen: Screen, changes: Mapping[str, Any]) -> str:
    steps: dict[str, None] = {}
    for path, value in changes.items():
        control = screen.control(path)
        assert control is not None
        steps[
            f"set “{control.label}” to {control.shown(value)}"
            if value is not None
            else f"clear “{control.label}”"
        ] = None
    text = " and ".join(steps)
    return text[0].upper() + text[1:]
