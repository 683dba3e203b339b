"""One image through a vision-language model's tower and projector."""

import inspect
import math
from typing import Any

import torch

from tensor_cast.capture.tiling import TILINGS, Picture, pixels
from tensor_cast.capture.tracer import Job, trace_concrete
from tensor_cast.formats import DEFAULT_SIDE
from tensor_cast.graph.graph import Trace
from tensor_cast.graph.size import product


def has_vision(model: Any) -> bool:
    has_tower = getattr(model.config, "vision_config", None) is not None
    return has_tower and (model.config.model_type in TILINGS or _featurizer(model) is not None)


def image_side(config: Any) -> int:
    side = getattr(config, "image_size", None) or 224
    return int(side if isinstance(side, int) else side[0])


def attends_to_images(model: Any) -> bool:
    """Some of its layers read the tower's output, which then takes no place in the prompt."""
    return bool(getattr(model.config.get_text_config(), "cross_attention_layers", None))


def trace_vision(model: Any, height: int | None, width: int | None) -> Trace:
    size = height or width or DEFAULT_SIDE, width or height or DEFAULT_SIDE
    tiling = TILINGS.get(model.config.model_type)
    picture = tiling(model, *size) if tiling else _by_signature(model, *size, is_given=bool(height or width))
    traced = trace_concrete(Job(model, lambda inputs: picture.encode(**inputs), lambda: (picture.inputs,)))
    positions = product(traced.output_shape[:-1])
    return Trace(
        traced.graph,
        generates=False,
        total_parameters=0,
        output_len=positions,
        image_tokens=picture.markers + (0 if attends_to_images(model) else round(positions.typical)),
        notes=picture.notes,
    )


def _by_signature(model: Any, height: int, width: int, is_given: bool) -> Picture:
    def encode(**inputs: Any) -> Any:
        features = _featurizer(model)(**inputs)
        if model.config.model_type == "llama4" and features.pooler_output is None:  # in older transformers
            return model.multi_modal_projector(features.last_hidden_state), None
        return features.pooler_output, getattr(features, "deepstack_features", None)

    inputs = _image_inputs(model, height, width)
    if list(inputs) == ["pixel_values"] and len(inputs["pixel_values"]) == 1:
        side = inputs["pixel_values"].shape[-1]
        if is_given and max(height, width) > side:
            note = f"each image is one {side}-pixel tile; if your processor cuts more, count each as an image"
            return Picture(encode, inputs, notes=(note,))
    return Picture(encode, inputs)


def _featurizer(model: Any) -> Any:
    return getattr(model.base_model, "get_image_features", None) or getattr(model, "get_image_features", None)


def _image_inputs(model: Any, height: int, width: int) -> dict[str, Any]:
    """What the model's image processor would hand over. The arguments of the tower tell which kind it is."""
    config = model.config.vision_config
    accepted = inspect.signature(_featurizer(model)).parameters
    patch = config.patch_size
    if "image_grid_thw" in accepted:  # native resolution, in whole groups of patches
        merge = getattr(config, "spatial_merge_size", None) or config.merge_kernel_size[0]
        rows, columns = (max(1, round(side / (patch * merge))) * merge for side in (height, width))
        frames = getattr(config, "temporal_patch_size", None)
        one_patch = (3 * frames * patch * patch,) if frames else (3, patch, patch)
        grid = torch.tensor([[1, rows, columns]])
        return {"pixel_values": pixels(rows * columns, *one_patch), "image_grid_thw": grid}
    if "image_position_ids" in accepted:  # scaled to a fixed budget of patches, keeping its aspect
        pool = config.pooling_kernel_size
        scale = math.sqrt(getattr(config, "default_output_length", 280) / (height * width))
        rows, columns = (max(1, int(side * scale)) * pool for side in (height, width))
        places = torch.cartesian_prod(torch.arange(columns), torch.arange(rows))
        return {
            "pixel_values": pixels(1, rows * columns, 3 * patch * patch),
            "image_position_ids": places[None],
        }
    if "image_sizes" in accepted and config.model_type == "pixtral":  # native, up to a longest side
        unit = patch * getattr(model.config, "spatial_merge_size", 1)
        shrink = min(1, image_side(config) / max(height, width))
        size = [math.ceil(side * shrink / unit) * unit for side in (height, width)]
        return {"pixel_values": pixels(1, 3, *size), "image_sizes": torch.tensor([size])}
    side, tiles = image_side(config), 1
    if hasattr(config, "pixel_shuffle_ratio"):  # cut into at most 16 tiles, plus a thumbnail
        tiles = min(16, math.ceil(height / side) * math.ceil(width / side))
        tiles += tiles > 1
    if hasattr(model.config, "image_grid_pinpoints") or "pixel_attention_mask" in accepted:
        raise ValueError("its processor cuts images into tiles by rules that tcast does not know")
    return {"pixel_values": pixels(tiles, 3, side, side)}
