"""Number formats, and what a weight costs to store in each."""

from dataclasses import dataclass

DEFAULT_SIDE = 1024
"""The height and width of an image, in pixels, where none is given."""
GIB = 2**30

GGML_BLOCKS = {
    "q8_0": (32, 34),
    "q6_k": (256, 210),
    "q5_1": (32, 24),
    "q5_0": (32, 22),
    "q5_k": (256, 176),
    "q4_1": (32, 20),
    "q4_0": (32, 18),
    "q4_k": (256, 144),
    "iq4_nl": (32, 18),
    "iq4_xs": (256, 136),
    "q3_k": (256, 110),
    "iq3_s": (256, 110),
    "iq3_xxs": (256, 98),
    "q2_k": (256, 84),
    "iq2_s": (256, 82),
    "iq2_xs": (256, 74),
    "iq2_xxs": (256, 66),
    "tq2_0": (256, 66),
    "iq1_m": (256, 56),
    "tq1_0": (256, 54),
    "iq1_s": (256, 50),
    "q1_0": (128, 18),
}
"""The values and the bytes of a block of each of llama.cpp's quantised types, scales included."""
GGML_MIXES = {
    **{name: name for name in ("q8_0", "q6_k", "q5_1", "q5_0", "q4_1", "q4_0", "iq4_nl", "iq4_xs", "q2_k")},
    **dict.fromkeys(["q5_k_m", "q5_k_s"], "q5_k"),
    **dict.fromkeys(["q4_k_m", "q4_k_s"], "q4_k"),
    **dict.fromkeys(["q3_k_l", "q3_k_m", "q3_k_s"], "q3_k"),
    **dict.fromkeys(["iq3_m", "iq3_s"], "iq3_s"),
}
"""The kinds of file that `llama-quantize` makes, each with the type of most of its matrices."""

BITS: dict[str, float] = {
    "fp64": 64,
    "int64": 64,
    "fp32": 32,
    "int32": 32,
    "bf16": 16,
    "fp16": 16,
    "int16": 16,
    "fp8": 8,
    "int8": 8,
    "bool": 8,
    "int4": 4,
    "nvfp4": 4,
    "mxfp4": 4,
    **{name: 8 * size / values for name, (values, size) in GGML_BLOCKS.items()},
}


def element_bytes(dtype: str) -> float:
    return BITS[dtype] / 8


@dataclass(frozen=True)
class WeightFormat:
    """How a matrix is stored, and what its input is converted to before the product."""

    storage: str
    activations: str | None = None
    """The format the input is quantised to; None where it stays in the model's own."""
    group: tuple[int, int] = (0, 0)
    """Output rows and input columns that share one scale; 0 is all of them."""
    scale_bytes: float = 0.0
    """Scale and zero point of one group."""

    @property
    def quantized(self) -> bool:
        return BITS[self.storage] < 16

    def matrix_bytes(self, rows: float, columns: float) -> float:
        group_rows, group_columns = self.group
        row_groups = -(-rows // group_rows) if group_rows else 1
        column_groups = -(-columns // group_columns) if group_columns else 1
        return rows * columns * element_bytes(self.storage) + row_groups * column_groups * self.scale_bytes


# What `--weights NAME` means: the commonest checkpoint of that name.
WEIGHT_FORMATS = {
    "fp32": WeightFormat("fp32"),
    "bf16": WeightFormat("bf16"),
    "fp16": WeightFormat("fp16"),
    "fp8": WeightFormat("fp8", "fp8", (1, 0), 4),
    "int8": WeightFormat("int8", "int8", (1, 0), 4),
    "int4": WeightFormat("int4", None, (1, 128), 2),
    "nvfp4": WeightFormat("nvfp4", "nvfp4", (1, 16), 1),
    "mxfp4": WeightFormat("mxfp4", None, (1, 32), 1),
}
FP8_BLOCK = WeightFormat("fp8", "fp8", (128, 128), 4)
GGML_FORMATS = {name: WeightFormat(name) for name in GGML_BLOCKS} | {
    name: WEIGHT_FORMATS[name] for name in ("fp32", "bf16", "fp16", "mxfp4", "nvfp4")
}
"""The format of each type that a tensor of a GGUF file may have."""
