"""A scenario as a pipeline takes it: its defaults filled in, and its sizes and layout checked."""

import math
from dataclasses import dataclass

from tensor_cast.capture import TracedModel
from tensor_cast.errors import InputError, UnusedFieldError
from tensor_cast.graph.graph import Graph
from tensor_cast.graph.ops import Attention
from tensor_cast.models.pipeline_families import CLIP_TOKENS, Family, denoisers, family_of
from tensor_cast.passes.mesh import Mesh
from tensor_cast.passes.sequence import attends_over_patches
from tensor_cast.spec.questions import DiffusionSpec
from tensor_cast.spec.scenario import Scenario


@dataclass(frozen=True)
class Request:
    family: Family
    height: int
    width: int
    frames: int
    steps: int
    batch_size: int
    prompt_len: int
    images: int
    cfg: bool
    cached_steps: int
    """Those that skip `cached_blocks`."""
    cached_blocks: range

    @property
    def latent_frames(self) -> int:
        return 1 + (self.frames - 1) // self.family.frames_per_latent

    @property
    def megapixels(self) -> float:
        return self.batch_size * self.frames * self.height * self.width / 1e6

    @property
    def patches(self) -> int:
        """An editing pipeline appends each input image, scaled to the area of its default size."""
        family = self.family
        pixels = self.latent_frames * self.height * self.width + self.images * family.height * family.width
        return pixels // family.pixels_per_patch**2


def make_request(model: TracedModel, scenario: DiffusionSpec) -> Request:
    family = family_of(model.source)
    _refuse_other_fields(model, scenario, family)
    height, width = scenario.height or family.height, scenario.width or family.width
    frames, steps = scenario.frames or family.frames, scenario.steps or family.steps
    _check_size("height", height, family.pixels_per_patch, family.pixels_per_patch)
    _check_size("width", width, family.pixels_per_patch, family.pixels_per_patch)
    _check_size("frames", frames, 1, family.frames_per_latent)
    prompt_len = scenario.input_len if scenario.is_given("input_len") else family.prompt_len
    if family.prompt_len == CLIP_TOKENS != prompt_len:
        raise InputError(
            f"{model.id} pads or cuts every prompt to {CLIP_TOKENS} tokens; leave out `input_len`"
        )

    if prompt_len > family.max_prompt_len:
        raise InputError(f"{model.id} reads at most {family.max_prompt_len} prompt tokens; lower `input_len`")
    positions = model.source.components[denoisers(model.source)[0]].get("pos_embed_max_size")
    for name, size in (("height", height), ("width", width)):
        if positions and size > (largest := positions * family.pixels_per_patch):
            raise InputError(f"the pipeline cannot make `{name}` {size}; the nearest it can: {largest}")

    reusing = _within("cache_step_range", scenario.cache_step_range, steps, "steps") or range(0)
    blocks = len(block_calls(model.trace.graph))
    if reusing and not blocks:
        raise InputError(f"{model.id} has no stack of transformer blocks for `cache_step_range` to reuse")
    return Request(
        family=family,
        height=height,
        width=width,
        frames=frames,
        steps=steps,
        batch_size=scenario.batch_size or 1,
        prompt_len=prompt_len,
        images=(scenario.images or 1) * bool(family.reference_side),
        cfg=scenario.cfg_parallel or (family.cfg if scenario.cfg is None else scenario.cfg),
        cached_steps=len(reusing) - math.ceil(len(reusing) / (scenario.cache_step_interval or 1)),
        cached_blocks=_within("cache_block_range", scenario.cache_block_range, blocks, "blocks")
        or range(blocks),
    )


def block_calls(graph: Graph) -> list[int]:
    """The positions, among the calls, of the denoiser's transformer blocks."""
    attending = {
        index for index, block in enumerate(graph.blocks) if any(map(attends_over_patches, block.ops))
    }
    return [index for index, call in enumerate(graph.calls) if call.path and call.block in attending]


def sequence_layouts(model: TracedModel, scenario: DiffusionSpec) -> list[Mesh]:
    """Those with the degrees given. The first has the most Ulysses ranks and the smallest ring."""
    devices, cfg_ranks = scenario.num_devices, 2 if scenario.cfg_parallel else 1
    heads = [op.heads for op, _ in model.trace.graph.ops(Attention) if attends_over_patches(op)]
    degrees = [n for n in range(1, devices + 1) if devices % n == 0] if heads else [1]
    possible = [
        Mesh(replicas=devices // (ulysses * ring * cfg_ranks), cfg=cfg_ranks, ring=ring, ulysses=ulysses)
        for ring in degrees
        for ulysses in reversed(degrees)
        if devices % (ulysses * ring * cfg_ranks) == 0 and all(count % ulysses == 0 for count in heads)
    ]
    if chosen := [
        p for p in possible if scenario.ulysses in (None, p.ulysses) and scenario.ring in (None, p.ring)
    ]:
        return chosen
    used = (scenario.ulysses or 1) * (scenario.ring or 1) * cfg_ranks
    if not heads and used > cfg_ranks:
        raise InputError(f"{model.id} is a UNet, which `ulysses` and `ring` cannot split; use `cfg_parallel`")
    if devices % used:
        factors = "`ulysses` × `ring`" + " × 2 for `cfg_parallel`" * scenario.cfg_parallel
        raise InputError(f"{factors} is {used}, which does not divide `num_devices` {devices}")
    working = ", ".join(map(str, sorted({layout.ulysses for layout in possible})))
    raise InputError(
        f"`ulysses` {scenario.ulysses} does not divide the {heads[0]} heads; {working} would, or use `ring`"
    )


def _refuse_other_fields(model: TracedModel, scenario: DiffusionSpec, family: Family) -> None:
    for name in Scenario.names_outside(DiffusionSpec):
        if scenario.is_given(name):
            raise UnusedFieldError(
                name,
                "the load of a diffusion pipeline is `batch_size`, "
                "and its layout `ulysses`, `ring` and `cfg_parallel`",
            )
    if scenario.engine not in (None, "eager", "compiled"):
        raise InputError(
            f"`engine` {scenario.engine} serves language models; a pipeline runs eager or compiled"
        )
    if family.frames == 1 and (scenario.frames or 1) > 1:
        raise InputError(f"{model.id} makes single images; leave out `frames`")
    if scenario.images and not family.reference_side:
        raise InputError(f"{model.id} takes no input `images`; `batch_size` sets how many it makes")


def _check_size(name: str, size: int, least: int, stride: int) -> None:
    if excess := (size - least) % stride:
        nearest = [str(n) for n in (size - excess, size - excess + stride) if n >= least]
        raise InputError(
            f"the pipeline cannot make `{name}` {size}; the nearest it can: {' or '.join(nearest)}"
        )


def _within(name: str, ends: str | None, count: int, what: str) -> range | None:
    if ends is None:
        return None
    start, end = map(int, ends.split(","))
    if end >= count:
        raise InputError(f"`{name}` {ends} goes past the {count} {what}, which are numbered 0 to {count - 1}")
    return range(start, end + 1)
