"""Marks the parts of a command whose value its text does not settle, such as `$(nproc)`.

The mark is the text as written, moved into Unicode's private use area. It thereby survives being joined,
split and parsed again, as happens to the argument of `sh -c`.
"""

import re

USE_THE_LOG = "write it out, or give the server's start-up log in its place"
"""Ends the message for whatever a script does not settle."""

VARIABLE = re.compile(r"\$\{([A-Za-z_]\w*)}", re.ASCII)
"""What `variable` marks."""

HOME = "\ue100"
"""Stands for a ~ that the shell expands, as a quoted one is not. It counts as settled."""

_PRIVATE = 0xE000
_HIDDEN = {code: _PRIVATE + code for code in range(128)}
_SHOWN = {hidden: code for code, hidden in _HIDDEN.items()} | {ord(HOME): ord("~")}
_MARK = re.compile("[\ue000-\ue07f]")


def unsettled(written: str) -> str:
    return written[:80].translate(_HIDDEN)


def variable(name: str) -> str:
    """Return what stands in a printed command for a value that only the user knows."""
    return unsettled(f"${{{name}}}")


def split_at_marks(text: str) -> list[str]:
    """Return a text's parts, of which each is either settled or not settled at all."""
    return [part for part in re.split(f"({_MARK.pattern}+)", text) if part]


def is_settled(value: object) -> bool:
    if isinstance(value, list | tuple):
        return all(map(is_settled, value))
    return not isinstance(value, str) or not _MARK.search(value)


def as_written(value: object) -> str:
    """Return a value as a message shows it."""
    if isinstance(value, list | tuple):
        return " ".join(map(as_written, value))
    return str(value).translate(_SHOWN)
