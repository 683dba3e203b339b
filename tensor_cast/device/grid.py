"""How devices are wired together: nested groups, each with its own links."""

from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Literal, Self

from pydantic import ConfigDict, Field, RootModel, model_validator

from tensor_cast.device.section import Amount, Count, DeviceSection, Positive, Share

if TYPE_CHECKING:
    import torch


class Level(DeviceSection):
    """One tier of links, such as a node's NVLink or the network between nodes."""

    group_size: Count = Field(le=2**20, description="devices that this level joins, inner levels included")
    topology: Literal["switch", "full_mesh", "ring", "torus_2d", "torus_3d", "pcie"] = Field(
        "switch", description="how the members are joined"
    )
    bandwidth_gb_s: Positive = Field(
        ge=1e-4, le=1e7, description="GB/s out of one device over all its links, one direction"
    )
    latency_us: Amount | None = Field(None, description="microseconds per step of a collective")
    efficiency: Share | None = Field(None, description="share of the bandwidth reached, 0 to 1")
    peer_to_peer: bool = Field(True, description="false where transfers go through the host's memory")
    """That is so on GeForce cards and in many virtual machines."""


class CommGrid(RootModel[dict[str, Level]]):
    """Levels by any names. A device without levels stands alone."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    @model_validator(mode="after")
    def _check_nesting(self) -> Self:
        for inner, outer in pairwise(level.group_size for level in self.levels):
            if outer == inner or outer % inner:
                raise ValueError(
                    f"group_size {outer} should be a larger multiple of {inner}: "
                    "it counts all the devices that the level joins"
                )
        return self

    @property
    def levels(self) -> tuple[Level, ...]:
        """Innermost first."""
        return tuple(sorted(self.root.values(), key=lambda level: level.group_size))

    @property
    def size(self) -> int:
        return max((level.group_size for level in self.root.values()), default=1)

    @property
    def shape(self) -> tuple[int, ...]:
        """Members of each level, outermost first: (256, 8) is 256 nodes of 8."""
        sizes = [1, *(level.group_size for level in self.levels)]
        return tuple(outer // inner for inner, outer in pairwise(sizes))[::-1] or (1,)

    def distance(self, first: int, last: int) -> int:
        """The size of the largest group that has a boundary between these ranks."""
        sizes = (level.group_size for level in self.root.values())
        return max((size for size in sizes if first // size != last // size), default=1)

    @cached_property
    def grid(self) -> "torch.Tensor":
        """The ranks, with one dimension per level."""
        import torch

        return torch.arange(self.size).reshape(self.shape)

    def __eq__(self, other: object) -> bool:
        # The inherited comparison would trip over a cached `grid`.
        return isinstance(other, CommGrid) and self.root == other.root

    def __hash__(self) -> int:
        return hash(self.levels)
