"""Number formats, and what a weight costs to store in each."""

from dataclasses import dataclass

DEFAULT_SIDE = 1024
"""The height and width of an image, in pixels, where none is given."""
GIB = 2**30

BITS = {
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
