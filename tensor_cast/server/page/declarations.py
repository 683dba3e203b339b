"""All that the page's script needs to draw its screens."""

from tensor_cast.device.registry import all_devices
from tensor_cast.files.records import Record
from tensor_cast.models import built_in_models
from tensor_cast.server.page.device_figures import FIGURES, figures_of
from tensor_cast.server.page.screens import Screen, screens
from tensor_cast.server.page.wording import worded
from tensor_cast.server.running import UPLOAD_SUFFIXES


def declarations() -> Record:
    devices = [
        {"name": name, "about": f"{each.vendor} {each.description}".strip(), "figures": figures_of(each)}
        for name, each in all_devices().items()
        if not each.made_up
    ]
    return {
        "screens": {name: _with_worded_hints(screen, screen.to_json()) for name, screen in screens().items()},
        "models": [{"name": name, "about": ""} for name in built_in_models.names()],
        "devices": devices,
        "figures": {name: figure.label for name, figure in FIGURES.items()},
        "suffixes": UPLOAD_SUFFIXES,
    }


def _with_worded_hints(screen: Screen, part: Record) -> Record:
    for inner in (*part.get("parts", ()), *part.get("controls", ())):
        _with_worded_hints(screen, inner)
    part["hint"] = worded(screen, part.get("hint", ""))
    return part
