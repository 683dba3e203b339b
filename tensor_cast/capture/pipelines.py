"""Builds one component of a diffusion pipeline and traces it. Only the inputs differ by family."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import diffusers
import torch

from tensor_cast.capture.build import build_model
from tensor_cast.capture.hooks import explained, standing_in
from tensor_cast.capture.tasks import forward_job, idle_weights
from tensor_cast.capture.tracer import Job, trace_symbolic
from tensor_cast.capture.vision import trace_vision
from tensor_cast.graph.graph import Trace
from tensor_cast.models.source import ModelSource

Inputs = dict[str, Any]

# A transformer's cost follows from the number of patches alone, so it is traced on a strip of them.
_STRIP = {"sequences": (3, 2), "patches": (31, 43), "text": (19, 23)}
_GRID = {"sequences": (3, 2), "rows": (5, 7), "columns": (11, 13)}

_values = partial(torch.empty, dtype=torch.bfloat16)


def trace_part(source: ModelSource, part: str) -> Trace:
    name, _, role = part.partition(":")
    component, (library, class_name) = source.component(name), source.config[name]
    with explained(f"{component.id} cannot be built from its config", component.config):
        if library == "transformers":
            model = build_model(
                replace(component, config=component.config | {"architectures": [class_name]}), False
            )
        else:
            with torch.device("meta"):
                model = getattr(diffusers, class_name).from_config(source.components[name]).bfloat16().eval()
    with (
        explained(f"{component.id} cannot be traced", component.config),
        standing_in(model, varlen=role.isdigit()),
    ):
        return trace_component(model, name, role)


def trace_component(model: Any, name: str, role: str = "") -> Trace:
    if name.startswith("text_encoder") and role:
        return trace_vision(model, int(role), int(role))
    if name.startswith("text_encoder"):
        job = forward_job(model, model.base_model if model.can_generate() else model)
    else:
        job = _vae_job(model, role) if name == "vae" else _denoiser_job(model)
    graph = trace_symbolic(job).graph
    total = sum(parameter.numel() for parameter in model.parameters())
    return Trace(graph, generates=False, total_parameters=total, idle_weights=idle_weights(model, [graph]))


def _vae_job(vae: Any, role: str) -> Job:
    """`rows` and `columns` count latent pixels. Frames go through one by one, so one or two are traced."""
    channels = vae.config.get("z_dim") or vae.config.latent_channels
    is_video = any(isinstance(module, torch.nn.Conv3d) for module in vae.modules())
    frames = [2 if role == "two_frames" else 1] * is_video

    def make_inputs(sequences: int, rows: int, columns: int) -> tuple[Any, ...]:
        if role == "encode":
            return (_values(sequences, 3, *frames, 8 * rows, 8 * columns),)
        return (_values(sequences, channels, *frames, rows, columns),)

    def forward(data: torch.Tensor) -> Any:
        return vae._encode(data) if role == "encode" else vae.decode(data, return_dict=False)

    return Job(vae, forward, make_inputs, _GRID, layers=())


def _denoiser_job(model: Any) -> Job:
    kind = type(model).__name__
    if kind not in _DENOISER_INPUTS:
        raise ValueError(f"tcast makes inputs for {', '.join(_DENOISER_INPUTS)}, not {kind}")

    def make_inputs(sequences: int, text: int, **extent: int) -> tuple[Any, ...]:
        config = model.config
        widths = ("joint_attention_dim", "text_dim", "text_embed_dim", "cross_attention_dim")
        prompt = _values(sequences, text, next(config[key] for key in widths if config.get(key)))
        common = {"encoder_hidden_states": prompt, "timestep": torch.empty(sequences)}
        if config.get("guidance_embeds"):
            common["guidance"] = torch.empty(sequences)
        return (common | _DENOISER_INPUTS[kind](config, sequences, text, **extent),)

    job = Job(model, lambda inputs: model(**inputs, return_dict=False), make_inputs, _STRIP)
    if not hasattr(model, "up_blocks"):
        return job
    inner = [module for module in model.modules() if type(module).__name__ == "BasicTransformerBlock"]
    return replace(job, sizes=_GRID | {"text": _STRIP["text"]}, layers=inner)


def _flux(config: Any, sequences: int, text: int, patches: int) -> Inputs:
    return {
        "hidden_states": _values(sequences, patches, config.in_channels),
        "pooled_projections": _values(sequences, config.pooled_projection_dim),
        "img_ids": _values(patches, 3),
        "txt_ids": _values(text, 3),
    }


def _sd3(config: Any, sequences: int, text: int, patches: int) -> Inputs:
    return {
        "hidden_states": _values(
            sequences, config.in_channels, config.patch_size, config.patch_size * patches
        ),
        "pooled_projections": _values(sequences, config.pooled_projection_dim),
    }


def _qwen_image(config: Any, sequences: int, text: int, patches: int) -> Inputs:
    return {
        "hidden_states": _values(sequences, patches, config.in_channels),
        "img_shapes": [[(1, 1, patches)]],
    }


def _wan(config: Any, sequences: int, text: int, patches: int) -> Inputs:
    frames, height, width = config.patch_size
    return {"hidden_states": _values(sequences, config.in_channels, frames, height, width * patches)}


def _hunyuan_video(config: Any, sequences: int, text: int, patches: int) -> Inputs:
    patch = config.patch_size
    return {
        "hidden_states": _values(sequences, config.in_channels, config.patch_size_t, patch, patch * patches),
        "pooled_projections": _values(sequences, config.pooled_projection_dim),
        "encoder_attention_mask": _values(sequences, text),
    }


def _sdxl(config: Any, sequences: int, text: int, rows: int, columns: int) -> Inputs:
    """`rows` and `columns` are those of the UNet's smallest feature map."""
    scale = 2 ** (len(config.block_out_channels) - 1)
    pooled = config.projection_class_embeddings_input_dim - 6 * config.addition_time_embed_dim
    return {
        "sample": _values(sequences, config.in_channels, scale * rows, scale * columns),
        "added_cond_kwargs": {"text_embeds": _values(sequences, pooled), "time_ids": _values(sequences, 6)},
    }


_DENOISER_INPUTS: dict[str, Callable[..., Inputs]] = {
    "FluxTransformer2DModel": _flux,
    "SD3Transformer2DModel": _sd3,
    "QwenImageTransformer2DModel": _qwen_image,
    "WanTransformer3DModel": _wan,
    "HunyuanVideoTransformer3DModel": _hunyuan_video,
    "UNet2DConditionModel": _sdxl,
}
