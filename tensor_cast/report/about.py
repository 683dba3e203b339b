"""What a reader of a forwarded result needs in order to trust it."""

from collections.abc import Sequence
from importlib.metadata import version

from tensor_cast.files.records import Record


def about(records: Sequence[Record], command_line: str) -> dict[str, str]:
    packages = ("tensor-cast", "torch", "transformers")
    return {"Command": command_line, "Versions": ", ".join(f"{name} {version(name)}" for name in packages)}
