"""A model's trace, from memory, from disk or, failing both, from torch."""

import logging
from collections.abc import Callable
from contextlib import closing
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from tensor_cast.capture import worker
from tensor_cast.capture.stored import WantedTrace, digest
from tensor_cast.catalog import Catalog
from tensor_cast.errors import InputError, blaming
from tensor_cast.graph.graph import Trace
from tensor_cast.graph.ops import Experts
from tensor_cast.models import eagle
from tensor_cast.models.gguf_files import gguf_files
from tensor_cast.models.pipeline_families import denoisers, family_of
from tensor_cast.models.quantization import Quantization, read_quantization
from tensor_cast.models.source import ModelSource, find_model, is_local

logger = logging.getLogger(__name__)

trace_progress: ContextVar[Callable[[str], None] | None] = ContextVar("trace_progress", default=None)
"""Called with a few words before each slow stage of a first trace."""

_LIBRARIES = ("torch", "transformers")
_MTP_KEYS = ("num_nextn_predict_layers", "mtp_num_hidden_layers", "num_mtp_modules")
_preloaded: dict[str, "TracedModel"] = {}

ImageSize = tuple[int | None, int | None]


@dataclass(frozen=True, eq=False)
class TracedModel:
    source: ModelSource
    quantization: Quantization
    trace: Trace
    trust_remote_code: bool = False
    parts: dict[str, Trace] = field(default_factory=dict)
    """Of a diffusion pipeline, whose `trace` is its denoiser's."""
    is_pooled: bool = False
    """A model that could generate is served for its hidden states, in one pass."""
    _vision: dict[ImageSize, Trace] = field(default_factory=dict, repr=False)

    @property
    def id(self) -> str:
        return self.source.id

    @property
    def task(self) -> str:
        if self.parts:
            return "diffusion"
        return "generation" if self.trace.generates and not self.is_pooled else "forward"

    @cached_property
    def pooled(self) -> "TracedModel":
        return replace(self, is_pooled=True)

    @property
    def total_parameters(self) -> int:
        whole = (trace for name, trace in self.parts.items() if ":" not in name)
        return sum(trace.total_parameters for trace in whole) or self.trace.total_parameters

    @cached_property
    def active_parameters(self) -> int:
        unrouted = sum(
            count * weight.elements * (op.experts - op.top_k) / op.experts
            for op, count in self.trace.graph.ops(Experts)
            for weight in op.weights
        )
        return self.total_parameters - round(unrouted)

    @cached_property
    def has_experts(self) -> bool:
        return any(self.trace.graph.ops(Experts))

    @property
    def mtp_layers(self) -> int:
        config = self.source.text_config
        return next((int(config[key]) for key in _MTP_KEYS if config.get(key)), 0)

    @property
    def is_eagle3(self) -> bool:
        return bool(self.source.config.get("eagle3"))

    @cached_property
    def usual_eagle3(self) -> "TracedModel":
        return _plain(eagle.usual_draft(self.source, self.hidden_size, self.vocab_size), False)

    @property
    def weights(self) -> str:
        return self.quantization.name

    @property
    def max_context(self) -> int | None:
        return self.trace.max_context

    @property
    def vocab_size(self) -> int:
        return self.trace.vocab_size

    @property
    def hidden_size(self) -> int:
        return self.trace.hidden_size

    def vision(self, height: int | None, width: int | None) -> Trace:
        """The vision tower on one image. Its code reads the patch grid's values, so each size is a trace."""
        if (height, width) not in self._vision:
            tower = model_trace(self.source, self.trust_remote_code, (height, width))
            self._vision[height, width] = tower.get()
        return self._vision[height, width]


def load_model(
    model_id: str, remote_source: str = "huggingface", trust_remote_code: bool = False
) -> TracedModel:
    if model_id in _preloaded:
        return _preloaded[model_id]
    with blaming("model"):
        if not is_local(model_id):
            return _load_by_name(model_id, remote_source, trust_remote_code)
        return Catalog.current.load(
            "model", _files_of(model_id), _load, model_id, remote_source, trust_remote_code
        )


def preload(model: TracedModel) -> None:
    """Adopt a model that another process traced, so that this one needs neither its files nor torch."""
    _preloaded[model.id] = model


def _files_of(model_id: str) -> list[Path]:
    """Return the files of a local model whose edits change the answer."""
    path = Path(model_id).expanduser().absolute()
    files = [path, *gguf_files(path)]
    if path.is_dir():
        files += [*path.glob("*.json"), *path.glob("*/config.json")]
    return [file for file in files if file.exists()]


def _load(model_id: str, remote_source: str, trust_remote_code: bool) -> TracedModel:
    source = find_model(model_id, remote_source)
    if (
        trust_remote_code
        and remote_source != "huggingface"
        and not source.folder
        and "auto_map" in source.config
    ):
        # transformers would fetch and run the code of whoever has that name on Hugging Face.
        raise InputError(
            f"{model_id}: to run code from {remote_source}, download the model and name its folder"
        )
    if not source.components:
        return _plain(eagle.as_llama(source) if eagle.is_eagle3(source.config) else source, trust_remote_code)
    family = family_of(source)
    parts = {name: part_trace(source, name).get() for name in family.parts(source)}
    denoiser = denoisers(source)[0]
    return TracedModel(source, read_quantization(source.component(denoiser)), parts[denoiser], parts=parts)


_load_by_name = lru_cache(maxsize=256)(_load)


def _plain(source: ModelSource, trust_remote_code: bool) -> TracedModel:
    return TracedModel(
        source, read_quantization(source), model_trace(source, trust_remote_code).get(), trust_remote_code
    )


def model_trace(source: ModelSource, trust_remote_code: bool, image: ImageSize | None = None) -> WantedTrace:
    def trace() -> Any:
        _report(f"Tracing {source.id} on an image" if image else f"Tracing {source.id}")
        # A model's own code may change the libraries under the models that come after it.
        with closing(worker.Worker()) as private:
            call = (private if trust_remote_code else worker.shared).call
            return call("tensor_cast.capture.tasks:trace_model", source, trust_remote_code, image)

    config = {key: value for key, value in source.config.items() if key != "quantization_config"}
    code = list(source.folder.glob("*.py")) if trust_remote_code and source.folder else []
    return WantedTrace([config, image, trust_remote_code and [source.id, digest(code)]], _LIBRARIES, trace)


def part_trace(source: ModelSource, part: str) -> WantedTrace:
    def trace() -> Any:
        _report(f"Tracing the {part.replace(':', ' ')} of {source.id}")
        return worker.shared.call("tensor_cast.capture.pipelines:trace_part", source, part)

    component, _, role = part.partition(":")
    inputs = [source.components[component], source.config[component], role]
    return WantedTrace(inputs, (*_LIBRARIES, "diffusers"), trace)


def _report(stage: str) -> None:
    logger.info(stage)
    if show := trace_progress.get():
        show(stage)
