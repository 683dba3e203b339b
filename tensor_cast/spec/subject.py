"""What every question has: a model, the hardware that it runs on, and that hardware's price."""

import math
from collections.abc import Mapping
from typing import Any, Literal

from tensor_cast.errors import InputError
from tensor_cast.files.records import flatten
from tensor_cast.spec.fields import REQUIRED, Count, FieldSection, Name, Positive, Topic, declare


def _overrides(name: str, value: Any) -> Any:
    if not isinstance(value, Mapping):
        return value
    overrides = flatten(value)
    for path, setting in overrides.items():
        if isinstance(setting, float) and not math.isfinite(setting):
            raise InputError(f"`{name}` {path} must be finite, not {setting}")
    return overrides


class ModelRef(FieldSection):
    model: Name = declare(
        REQUIRED,
        Topic.HARDWARE,
        "The model: a name from `tcast models`, a hub id, or a local folder, config file or GGUF file.",
        is_common=True,
        is_positional=True,
        metavar="MODEL",
    )
    remote_source: Literal["huggingface", "modelscope"] = declare(
        "huggingface", Topic.HUB, "The hub from which the model's config is fetched.", label="Hub"
    )
    trust_remote_code: bool = declare(False, Topic.HUB, "Run modelling code that comes with the model.")


class DeviceCount(FieldSection):
    device: Name = declare(
        "TEST_DEVICE",
        Topic.HARDWARE,
        "A name from `tcast devices`, or a profile's YAML file.",
        is_common=True,
        metavar="DEVICE",
        per_pool=True,
    )
    num_devices: Count = declare(
        1, Topic.HARDWARE, "The number of devices in all.", label="Number of devices", is_common=True
    )


class Overrides(FieldSection):
    set: dict[str, Any] = declare(
        {},
        Topic.HARDWARE,
        "Override a figure of the device's profile, as in memory/bandwidth_gb_s=4000.",
        label="Device figures",
        metavar="PATH=VALUE",
        parse=_overrides,
    )


class Hardware(DeviceCount, Overrides):
    """The devices that a question is about."""


HOURS_PER_MONTH = 730


class PriceConfig(FieldSection):
    price_per_hour: Positive | None = declare(
        None,
        Topic.HARDWARE,
        "The price of one device for one hour.",
        label="Price of a device-hour",
        is_common=True,
        per_pool=True,
    )
    currency: Name | None = declare(
        None, Topic.HARDWARE, "The currency that reports name, such as USD. Nothing is converted."
    )
