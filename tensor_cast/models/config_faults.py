"""Says in a config's own terms why the code that read it failed."""

from collections.abc import Mapping
from typing import Any

from tensor_cast.files.records import flatten


def reason_for(error: Exception, config: Mapping[str, Any]) -> str:
    """The text of a KeyError is only the key, so this finds the setting that it came from."""
    if not isinstance(error, KeyError) or not error.args:
        return str(error) or type(error).__name__
    key = error.args[0]
    if isinstance(key, str) and " " in key:  # some libraries put a whole sentence there
        return key
    for path, value in flatten(config).items():
        if isinstance(key, str) and key in (value if isinstance(value, list) else [value]):
            verb = "holds" if isinstance(value, list) else "is"
            return f"{path.replace('/', '.')} {verb} {key!r}, for which there is no implementation"
    return f"an entry named {key!r} is needed, and is missing"
