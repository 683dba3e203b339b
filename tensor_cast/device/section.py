"""What every part of a profile has in common."""

from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field


def _not_boolean(value: Any) -> Any:
    # YAML reads `yes` and `on` as true, which would pass for 1.
    if isinstance(value, bool):
        raise ValueError("should be a number")
    return value


_NUMBER = BeforeValidator(_not_boolean)
Count = Annotated[int, Field(gt=0), _NUMBER]
Positive = Annotated[float, Field(gt=0), _NUMBER]
Amount = Annotated[float, Field(ge=0, le=1e9), _NUMBER]
Share = Annotated[float, Field(gt=0, le=1), _NUMBER]


class DeviceSection(BaseModel):
    """A field's description appears in the JSON Schema and in error messages, so it names the unit."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        coerce_numbers_to_str=True,
        defer_build=True,
    )
