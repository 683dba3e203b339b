"""Models whose processors cut an image into tiles: what reaches the tower, and what joins the prompt.

A limit that only preprocessor_config.json holds has the published checkpoints' value, and a note says so.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import torch
from transformers.image_processing_utils import select_best_resolution

_IDEFICS2_CROPS = 5
_IDEFICS2_SIDES = 378, 980
_IDEFICS3_TILES_A_SIDE = 4
_PHI4_MOST_TILES = 36


@dataclass(frozen=True)
class Picture:
    """`encode(**inputs)` gives first what the language model reads, one position a row."""

    encode: Callable[..., Any]
    inputs: dict[str, Any]
    markers: int = 0
    """Tokens of text that the processor puts in the prompt for it."""
    notes: tuple[str, ...] = ()


def pixels(*shape: int) -> torch.Tensor:
    return torch.empty(shape, dtype=torch.bfloat16, device="meta")


def _assumed(rule: str) -> tuple[str, ...]:
    return (f"{rule}, as in the published checkpoints; preprocessor_config.json is not read",)


def _llava_next(model: Any, height: int, width: int, notes: tuple[str, ...] = ()) -> Picture:
    """The config's best grid and a thumbnail. The model's own code drops the padding and ends each row."""
    side = model.config.vision_config.image_size
    canvas = select_best_resolution((height, width), model.config.image_grid_pinpoints)
    tiles = 1 + math.prod(math.ceil(length / side) for length in canvas)
    inputs = {"pixel_values": pixels(tiles, 3, side, side), "image_sizes": [[height, width]]}

    def encode(**given: Any) -> Any:
        return model.base_model.get_image_features(**given).pooler_output

    return Picture(encode, inputs, notes=notes)


def _llava_onevision(model: Any, height: int, width: int) -> Picture:
    note = "every image is cut into tiles; transformers' processor leaves them whole in a prompt with several"
    return _llava_next(model, height, width, (note,))


def _idefics2(model: Any, height: int, width: int) -> Picture:
    """Four quarters and the whole, all padded to the size of the whole, with a marker on either side."""
    least, most = _IDEFICS2_SIDES
    size = [max(least, side * most // max(most, height, width)) for side in (height, width)]

    def encode(crops: torch.Tensor) -> Any:
        patches = model.base_model.vision_model(crops).last_hidden_state
        return model.base_model.connector(patches, patches.new_ones(patches.shape[:2], dtype=torch.bool))

    rule = f"each image is four quarters and the whole, with sides of {least} to {most} pixels"
    return Picture(encode, {"crops": pixels(_IDEFICS2_CROPS, 3, *size)}, _IDEFICS2_CROPS + 1, _assumed(rule))


def _idefics3(model: Any, height: int, width: int) -> Picture:
    """Scaled up or down to a fixed longest side, and stretched to whole tiles; then a thumbnail."""
    side = model.config.vision_config.image_size
    longest = _IDEFICS3_TILES_A_SIDE * side
    scaled = (max(1, length * longest // max(height, width)) for length in (height, width))
    rows, columns = (math.ceil(length / side) for length in scaled)

    def encode(tiles: torch.Tensor) -> Any:
        return model.base_model.connector(model.base_model.vision_model(tiles).last_hidden_state)

    tiles = rows * columns + 1
    markers = 2 * tiles + rows + 1  # a boundary and a tag before each tile, a newline a row, a last boundary
    rule = f"each image is scaled to a longest side of {longest:,} pixels and cut into tiles"
    return Picture(encode, {"tiles": pixels(tiles, 3, side, side)}, markers, _assumed(rule))


def _mllama(model: Any, _height: int, _width: int) -> Picture:
    """The tower takes a fixed number of tiles, and masks those that the image does not fill."""
    config = model.config.vision_config
    tiles, side = config.max_num_tiles, config.image_size
    inputs = {
        "pixel_values": pixels(1, 1, tiles, 3, side, side),
        "aspect_ratio_ids": torch.ones((1, 1), dtype=torch.long, device="meta"),
        "aspect_ratio_mask": torch.ones((1, 1, tiles), dtype=torch.long, device="meta"),
    }

    def encode(**given: torch.Tensor) -> Any:
        base = model.base_model
        return base.multi_modal_projector(base.vision_model(**given).last_hidden_state)

    note = (
        f"an image of any size is padded to {tiles} tiles of {side} pixels, as in transformers; an engine "
        "that drops the empty tiles caches less"
    )
    return Picture(encode, inputs, 1, (note,))


def _phi4(model: Any, height: int, width: int) -> Picture:
    """A thumbnail, and a grid that the image is scaled into. The model's own code drops the padding."""
    config, embed = model.config.vision_config, model.base_model.embed_tokens_extend.image_embed
    side, patch = config.crop_size, config.patch_size
    rows, columns = _phi4_grid(height, width, side)
    scale = min(rows * side / height, columns * side / width)
    filled = torch.zeros(rows * side // patch, columns * side // patch, dtype=torch.bool)
    filled[: math.ceil(int(height * scale) / patch), : math.ceil(int(width * scale) / patch)] = True
    masks = filled.view(rows, side // patch, columns, -1).transpose(1, 2).flatten(0, 1)
    inputs = {
        "input_ids": torch.empty((1, 1), dtype=torch.long, device="meta"),
        "inputs_embeds": pixels(1, 1, model.config.hidden_size),
        "image_pixel_values": pixels(1, 1 + len(masks), 3, side, side),
        "image_sizes": torch.tensor([[rows * side, columns * side]]),
        "image_attention_mask": torch.cat([torch.ones_like(masks[:1]), masks])[None],
    }

    def encode(**given: torch.Tensor) -> Any:
        projected = []  # it returns only the prompt that it writes them into
        with embed.img_projection_down.register_forward_hook(lambda *call: projected.append(call[-1])):
            embed(**given)
        return projected

    return Picture(encode, inputs, 0, _assumed(f"each image is cut into at most {_PHI4_MOST_TILES} tiles"))


def _phi4_grid(height: int, width: int, side: int) -> tuple[int, int]:
    """The grid that covers the image or, if that is too large, the largest of the nearest shape."""
    rows, columns = math.ceil(height / side), math.ceil(width / side)
    if rows * columns <= _PHI4_MOST_TILES:
        return rows, columns
    counts = range(1, _PHI4_MOST_TILES + 1)
    grids = [(down, across) for down in counts for across in counts if down * across <= _PHI4_MOST_TILES]
    return min(grids, key=lambda grid: (abs(grid[1] / grid[0] - width / height), -math.prod(grid)))


# By model_type; each takes the model, a height and a width.
TILINGS: dict[str, Callable[[Any, int, int], Picture]] = {
    "llava_next": _llava_next,
    "llava_next_video": _llava_next,
    "llava_onevision": _llava_onevision,
    "idefics2": _idefics2,
    "idefics3": _idefics3,
    "smolvlm": _idefics3,
    "mllama": _mllama,
    "phi4_multimodal": _phi4,
}
