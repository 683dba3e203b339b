"""Speculative decoding."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import Annotated, Any, Literal

from pydantic import Field

from tensor_cast.errors import InputError
from tensor_cast.spec.fields import Few, FieldSection, Name, Topic, declare, is_zero

DEFAULT_ACCEPTANCE_RATE = 0.7

Drafting = Literal["mtp", "draft_model", "eagle3", "ngram"]


def _falling_shares(name: str, value: Any) -> str:
    words = value if isinstance(value, list | tuple) else re.findall(r"[^\s,;\[\]]+", str(value))
    with suppress(TypeError, ValueError):
        rates = [float(word) for word in words]
        if 0 < len(rates) <= 256 and all(a >= b for a, b in pairwise([1, *rates, 0])):
            return ",".join(map(repr, rates))
    raise InputError(
        f"`{name}` must be shares of all drafts that fall from at most 1, as vLLM logs them, "
        f"such as 0.8,0.6,0.4, not {value!r:.60}"
    )


class Acceptance(FieldSection):
    """Three ways to say what the drafts gain, of which one may be given."""

    acceptance_rate: Annotated[float, Field(ge=0, le=1)] | None = declare(
        None, Topic.SPECULATION, "The chance that a drafted token is accepted, if those before it were."
    )
    acceptance_rates: Name | None = declare(
        None,
        Topic.SPECULATION,
        "The share of drafts that is accepted at each position, as in 0.8,0.6,0.4.",
        metavar="X,X",
        parse=_falling_shares,
    )
    acceptance_length: Annotated[float, Field(ge=1)] | None = declare(
        None, Topic.SPECULATION, "The mean tokens that a request gains in a step, the model's own included."
    )

    @property
    def given_acceptances(self) -> list[str]:
        return [name for name in Acceptance.names() if getattr(self, name) is not None]


class Speculation(Acceptance):
    speculative_tokens: Few | None = declare(
        None,
        Topic.SPECULATION,
        "The tokens that are drafted in each step. With 0, none are.",
        needs_generation=True,
        is_plan_choice=True,
    )
    speculative_method: Drafting | None = declare(
        None, Topic.SPECULATION, "How tokens are drafted (default: as `draft_model` implies, or else by MTP)."
    )
    draft_model: Name | None = declare(
        None, Topic.SPECULATION, "The model, or the EAGLE-3 head, that drafts tokens.", metavar="MODEL"
    )

    @property
    def tokens_per_step(self) -> float:
        """What one request gains in a decode step, accepted drafts included."""
        drafts = self.speculative_tokens or 0
        if drafts and self.acceptance_rates:
            return 1 + sum(map(float, self.acceptance_rates.split(",")[:drafts]))
        if drafts and self.acceptance_length:
            return self.acceptance_length
        rate = DEFAULT_ACCEPTANCE_RATE if self.acceptance_rate is None else self.acceptance_rate
        return sum(rate**accepted for accepted in range(drafts + 1))

    @staticmethod
    def normalize(fields: dict[str, Any]) -> None:
        if is_zero(fields.get("speculative_tokens")):
            # Among several choices, "none" comes with the settings of the others.
            fields.update(dict.fromkeys(Speculation.names()))
        if fields.get("acceptance_rates") and fields.get("speculative_tokens") is None:
            fields["speculative_tokens"] = fields["acceptance_rates"].count(",") + 1

    def problems(self) -> Iterator[InputError]:
        drafts, method, acceptances = self.speculative_tokens, self.speculative_method, self.given_acceptances
        if not drafts:
            if method or self.draft_model:
                yield InputError(
                    f"`{'speculative_method' if method else 'draft_model'}` needs `speculative_tokens`"
                )
            return
        if len(acceptances) > 1:
            yield InputError(f"`{acceptances[0]}` and `{acceptances[1]}` say the same thing; give one")
        if (self.acceptance_length or 0) > drafts + 1:
            yield InputError(
                f"`acceptance_length` is at most {drafts + 1} with `speculative_tokens` {drafts}"
            )
        if self.acceptance_rates and self.acceptance_rates.count(",") + 1 < drafts:
            yield InputError(
                f"`acceptance_rates` needs a share for each of the {drafts} `speculative_tokens`"
            )
        if method == "draft_model" and not self.draft_model:
            yield InputError(f"`speculative_method` {method} needs a `draft_model`")
        if method in ("mtp", "ngram") and self.draft_model:
            yield InputError(f"`speculative_method` {method} takes no `draft_model`")
        if method == "ngram" and not acceptances:
            yield InputError("what ngram gains depends wholly on the text; give its `acceptance_length`")
