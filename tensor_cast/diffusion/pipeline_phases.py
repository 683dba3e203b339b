"""The distinct forward passes of one request, and how often each runs. Fifty like steps are priced once."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from tensor_cast.capture import TracedModel
from tensor_cast.cost import Kernels
from tensor_cast.diffusion.request import Request, block_calls
from tensor_cast.diffusion.runtime import Runtime
from tensor_cast.formats import element_bytes
from tensor_cast.graph.graph import Block, Call, Graph
from tensor_cast.graph.ops import Attention, Elementwise, Tensor
from tensor_cast.graph.size import ZERO, Symbols
from tensor_cast.models.pipeline_families import CLIP_TOKENS, denoisers
from tensor_cast.passes.mesh import Mesh
from tensor_cast.passes.program import to_kernels
from tensor_cast.passes.quantize import Precision, quantize
from tensor_cast.passes.sequence import attends_over_patches, share_sequence
from tensor_cast.timeline.phases import Phase
from tensor_cast.timeline.pricing import Pricer
from tensor_cast.timeline.stage import Stage

COMPONENTS = ("text_encoder", "denoiser", "vae")


class Phases:
    def __init__(
        self,
        model: TracedModel,
        request: Request,
        layout: Mesh,
        precision: Precision,
        kernels: Kernels,
        engine: str,
        multistream: bool,
        runtime: Runtime,
    ) -> None:
        self._model, self._request, self._layout = model, request, layout
        self._precision, self._engine, self._multistream = precision, engine, multistream
        self._plain = Precision(precision.dtype, precision.dtype, precision.dtype)
        self._pricer = Pricer(kernels, precision.dtype)
        self._slowdowns = tuple(runtime.slowdowns(kernels, engine).items())
        self._host = runtime.host(engine)
        # Guidance doubles the batch or the passes, unless a second group of devices takes the other half.
        doubling = 2 if request.cfg and layout.cfg == 1 else 1
        self._passes = doubling if request.family.guidance == "twice" else 1
        self._sequences = request.batch_size * doubling // self._passes

    def __iter__(self) -> Iterator[Phase]:
        yield from self._encoding()
        yield from self._denoising()
        yield from self._decoding()

    def weights_bytes(self, component: str) -> float:
        """Every device holds every component. Only the denoiser is quantised."""
        plain_bytes = element_bytes(self._precision.dtype)
        names = [name for name in self._model.source.components if _component_of(name) == component]
        total = sum(self._model.parts[name].total_parameters for name in names) * plain_bytes
        for name in names if component == "denoiser" else ():
            weights = (
                _lowered(self._model.parts[name].graph, self._precision, self._engine).weights().values()
            )
            total -= sum(weight.elements * plain_bytes - weight.bytes for weight in weights)
        return total

    def step_cache_bytes(self) -> float:
        """What the skipped blocks last added to their input, for each guidance pass."""
        if not self._request.cached_steps:
            return 0
        graph = _lowered(self._model.trace.graph, self._precision, "eager")
        kept = _kept(graph, self._request.cached_blocks)
        return self._passes * float(sum(tensor.bytes(Symbols(self._denoiser_sizes())) for tensor in kept))

    def _encoding(self) -> Iterator[Phase]:
        request = self._request
        prompts = 2 if request.cfg else 1
        for name in self._model.parts:
            if name.startswith("text_encoder:"):
                yield self._phase(name, prompts * request.batch_size * request.images)
            elif name.startswith("text_encoder"):
                is_clip = self._model.source.config[name][1].startswith("CLIP")
                length = CLIP_TOKENS if is_clip else request.prompt_len + self._image_tokens()
                yield self._phase(name, prompts, sequences=request.batch_size, length=length)
        if "vae:encode" in self._model.parts:
            rows, columns = request.family.height / 8, request.family.width / 8
            yield self._phase(
                "vae:encode", request.batch_size * request.images, sequences=1, rows=rows, columns=columns
            )

    def _denoising(self) -> Iterator[Phase]:
        request, layout, names = self._request, self._layout, denoisers(self._model.source)
        kinds = [
            ("", request.steps - request.cached_steps, range(0)),
            (" cached", request.cached_steps, request.cached_blocks),
        ]
        for name in names:
            for label, steps, skipped in kinds:
                if steps:
                    graph = _lowered(
                        self._model.parts[name].graph, self._precision, self._engine, layout, skipped
                    )
                    yield self._priced(
                        name + label, graph, self._passes * steps / len(names), self._denoiser_sizes()
                    )

    def _decoding(self) -> Iterator[Phase]:
        """One image at a time; a clip goes through in order, at the rate of its first two latent frames."""
        request = self._request
        scale = max(8, request.family.pixels_per_patch // 2)
        sizes = {"sequences": 1, "rows": request.height / scale, "columns": request.width / scale}
        if "vae" in self._model.parts and request.frames == 1:
            yield self._phase("vae", request.batch_size, **sizes)
        elif "vae" in self._model.parts:
            runs = request.batch_size * request.frames / (1 + request.family.frames_per_latent)
            yield self._phase("vae:two_frames", runs, **sizes)

    def _denoiser_sizes(self) -> dict[str, float]:
        request, ranks = self._request, self._layout.devices_per_stage
        text = request.prompt_len + request.family.extra_text_tokens + self._image_tokens()
        attending = [op for op, _ in self._model.trace.graph.ops(Attention) if attends_over_patches(op)]
        if not attending:
            config = self._model.source.components[denoisers(self._model.source)[0]]
            coarsest = request.family.pixels_per_patch * 2 ** (len(config["block_out_channels"]) - 1)
            grid = {"rows": request.height / coarsest, "columns": request.width / coarsest}
            return {"sequences": self._sequences, "text": text, **grid}
        # A sequence that does not divide is padded. Text is shared out too where it is part of the sequence.
        text_ranks = ranks if "text" in attending[0].key_len.symbols else 1
        return {
            "sequences": self._sequences,
            "patches": math.ceil(request.patches / ranks),
            "text": math.ceil(text / text_ranks),
        }

    def _image_tokens(self) -> int:
        tower = self._model.parts.get(f"text_encoder:{self._request.family.reference_side}")
        return self._request.images * round(tower.output_len.typical) if tower else 0

    def _phase(self, part: str, runs: float, **sizes: float) -> Phase:
        graph = _lowered(self._model.parts[part].graph, self._plain, self._engine)
        return self._priced(part, graph, runs, sizes)

    def _priced(self, name: str, graph: Graph, runs: float, sizes: dict[str, float]) -> Phase:
        stage = _stage(graph, self._pricer, self._multistream, self._slowdowns)
        return Phase.on_host(self._host, name, stage.with_constants(sizes), None, runs, _component_of(name))


@lru_cache(maxsize=256)
def _stage(
    graph: Graph, pricer: Pricer, multistream: bool, slowdowns: tuple[tuple[str, float], ...]
) -> Stage:
    return Stage(graph, pricer, multistream=multistream, slowdowns=dict(slowdowns))


def _component_of(part: str) -> str:
    return next((component for component in COMPONENTS if part.startswith(component)), "denoiser")


@lru_cache(maxsize=256)
def _lowered(
    graph: Graph,
    precision: Precision,
    engine: str,
    layout: Mesh | None = None,
    skipped: range = range(0),
) -> Graph:
    graph = quantize(graph, precision, keep_fp32=engine == "eager")
    if skipped:
        graph = _skipping(graph, skipped)
    if layout:
        graph = share_sequence(graph, layout)
    return to_kernels(graph, engine)


def _kept(graph: Graph, blocks: range) -> tuple[Tensor, ...]:
    return graph.blocks[graph.calls[block_calls(graph)[blocks[-1]]].block].outputs


def _skipping(graph: Graph, blocks: range) -> Graph:
    """In place of the blocks, their cached effect is added to the hidden states."""
    positions = block_calls(graph)[blocks.start : blocks.stop]
    sums = tuple(
        Elementwise(
            name="step cache",
            inputs=(replace(kept, buffer=3 * index), replace(kept, buffer=3 * index + 1)),
            outputs=(replace(kept, buffer=3 * index + 2),),
            function="add",
            flops=ZERO,
        )
        for index, kept in enumerate(_kept(graph, blocks))
    )
    reuse = Block(sums, tuple(op.outputs[0] for op in sums))
    calls = (*graph.calls[: positions[0]], Call(len(graph.blocks)), *graph.calls[positions[-1] + 1 :])
    return Graph((*graph.blocks, reuse), calls)
