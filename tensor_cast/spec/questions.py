"""The kinds of question about inference, each made of the sections that apply to it."""

from collections.abc import Iterator
from typing import Optional

from tensor_cast.errors import InputError
from tensor_cast.spec.engine_config import EngineConfig, Execution, KvOffloadConfig, LoraConfig, RequestLimits
from tensor_cast.spec.fields import POOLS, Count, FieldSection, FieldSpec, Topic, declare
from tensor_cast.spec.llama_cpp_config import LlamaCppConfig
from tensor_cast.spec.load import Load, Prompt
from tensor_cast.spec.parallel import ParallelConfig
from tensor_cast.spec.pictures import Denoising, Pictures
from tensor_cast.spec.speculation import Speculation
from tensor_cast.spec.subject import Hardware, ModelRef, PriceConfig


class StepSpec(ModelRef, Hardware, ParallelConfig, EngineConfig, LlamaCppConfig, LoraConfig):
    """One forward pass."""


class ServerSpec(StepSpec, RequestLimits, KvOffloadConfig, Speculation):
    """One pool of servers, before any load."""


class Pools(FieldSection):
    """Prefill/decode disaggregation. Each pool also has its own copy of every field that is `per_pool`."""

    prefill_devices: Count | None = declare(
        None, Topic.POOLS, "The number of devices in the prefill pool.", needs_generation=True
    )
    decode_devices: Count | None = declare(None, Topic.POOLS, "The number of devices in the decode pool.")

    @property
    def disaggregated(self) -> bool:
        return self.prefill_devices is not None

    @property
    def roles(self) -> tuple[str, ...]:
        """The role of each pool, which is empty where there is only one."""
        return POOLS if self.disaggregated else ("",)

    @staticmethod
    def server_settings() -> list[str]:
        """Return the fields that each of two pools' servers is started with for itself."""
        return [*ParallelConfig.names("per_pool"), *EngineConfig.names("per_pool")]

    def problems(self) -> Iterator[InputError]:
        if self.prefill_devices and self.decode_devices:
            return
        if pooled := [name for name in Pools.names() if getattr(self, name) is not None]:
            missing = [f"`{role}_devices`" for role in POOLS if getattr(self, f"{role}_devices") is None]
            yield InputError(
                f"`{pooled[0]}` asks for disaggregated pools, which need {' and '.join(missing)}"
            )


def _add_each_pools_fields() -> None:
    shared = [spec for spec in (ServerSpec.specs() | PriceConfig.specs()).values() if spec.per_pool]
    for role in POOLS:
        for spec in shared:
            name = f"{role}_{spec.name}"
            own = FieldSpec(
                None,
                Topic.POOLS,
                f"The `{spec.name}` of the {role} pool, if it differs.",
                label=spec.label and f"{spec.label}, for {role}",
                metavar=spec.metavar,
            )
            Pools.__annotations__[name] = Optional[spec.annotation]  # noqa: UP045  # it is no class
            own.__set_name__(Pools, name)
            setattr(Pools, name, own)


_add_each_pools_fields()


class ServingSpec(ServerSpec, PriceConfig, Load, Pools, Pictures):
    """A load on a deployment of one pool or two."""


class DiffusionSpec(ModelRef, Hardware, Execution, PriceConfig, Prompt, Pictures, Denoising):
    """A batch of images or clips from a diffusion pipeline."""
