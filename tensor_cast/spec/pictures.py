"""Images that a model reads, and the images or clips that a diffusion pipeline makes."""

import re
from collections.abc import Iterator
from typing import Any

from tensor_cast.errors import InputError
from tensor_cast.spec.fields import Count, FieldSection, Name, Topic, declare


def _start_and_end(name: str, value: Any) -> str:
    text = ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
    ends = re.fullmatch(r"\s*([0-9]{1,9})\s*,\s*([0-9]{1,9})\s*", text)
    if not ends or int(ends[2]) < int(ends[1]):
        raise InputError(
            f"`{name}` must be START,END, two non-negative integers with END at least START, not {text!r}"
        )
    return f"{int(ends[1])},{int(ends[2])}"


class Pictures(FieldSection):
    images: Count | None = declare(
        None, Topic.PICTURES, "The number of images in each request.", label="Images in a request"
    )
    height: Count | None = declare(None, Topic.PICTURES, "The height of an image, in pixels.")
    width: Count | None = declare(None, Topic.PICTURES, "The width of an image, in pixels.")
    batch_size: Count | None = declare(
        None,
        Topic.PICTURES,
        "The number of inputs in one pass of a model that does not generate text.",
        sizes_the_run=True,
    )


class SequenceSplits(FieldSection):
    cfg_parallel: bool = declare(
        False, Topic.DIFFUSION, "Run the two guidance passes on separate devices.", label="Parallel guidance"
    )
    ulysses: Count | None = declare(
        None,
        Topic.DIFFUSION,
        "The number of devices that share a sequence by all-to-all (Ulysses).",
        label="Ulysses degree",
    )
    ring: Count | None = declare(
        None,
        Topic.DIFFUSION,
        "The number of devices that share a sequence by ring attention.",
        label="Ring degree",
    )


class Denoising(SequenceSplits):
    frames: Count | None = declare(None, Topic.DIFFUSION, "The number of frames in a clip.")
    steps: Count | None = declare(
        None, Topic.DIFFUSION, "The number of denoising steps.", label="Denoising steps"
    )
    cfg: bool | None = declare(
        None,
        Topic.DIFFUSION,
        "Use classifier-free guidance (default: as the pipeline does).",
        label="Classifier-free guidance",
    )
    cache_step_range: Name | None = declare(
        None,
        Topic.DIFFUSION,
        "The first and last denoising step that reuse cached blocks, counted from 0.",
        label="Steps that use the cache",
        metavar="START,END",
        parse=_start_and_end,
    )
    cache_step_interval: Count | None = declare(
        None,
        Topic.DIFFUSION,
        "Within `cache_step_range`, the cached blocks run once in this many steps.",
        label="Steps between cache updates",
    )
    cache_block_range: Name | None = declare(
        None,
        Topic.DIFFUSION,
        "The blocks that are cached (default: all).",
        label="Cached blocks",
        metavar="START,END",
        parse=_start_and_end,
    )

    def problems(self) -> Iterator[InputError]:
        if bool(self.cache_step_range) != bool(self.cache_step_interval):
            yield InputError("`cache_step_range` and `cache_step_interval` go together; give both")
        if self.cache_block_range and not self.cache_step_range:
            yield InputError("`cache_block_range` needs `cache_step_range` and `cache_step_interval`")
        if self.cfg_parallel and self.cfg is False:
            yield InputError("`cfg_parallel` needs guidance, which `cfg` turns off; drop one of them")
