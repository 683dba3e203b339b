"""What the parts of engine and framework profiles are made of."""

from collections.abc import Set
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

Amount = Annotated[float, Field(ge=0)]


class ProfilePart(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


class Condition(ProfilePart):
    """On a deployment's traits, which `traits.py` names."""

    when: tuple[str, ...] = ()
    """All of these hold."""
    unless: tuple[str, ...] = ()
    """And none of these."""

    def holds(self, traits: Set[str]) -> bool:
        return all(map(traits.__contains__, self.when)) and traits.isdisjoint(self.unless)
