"""The type that `llama-quantize` gives each matrix, for each kind of file, without an importance matrix."""

from typing import Literal, NamedTuple

from tensor_cast.formats import GGML_BLOCKS, GGML_MIXES

Role = Literal["head", "unquantized", "value", "key", "attention_output", "down", "other"]

_IF_BLOCKS_DO_NOT_DIVIDE = {
    "q6_k": "q8_0",
    "q5_k": "q5_1",
    "q4_k": "q5_0",
    "q3_k": "q4_0",
    "q2_k": "q4_0",
    "iq4_xs": "iq4_nl",
    "iq3_s": "iq4_nl",
}
_ATTENTION_OUTPUT = {"q2_k": "q3_k", "q3_k_m": "q4_k", "q3_k_l": "q5_k", "iq3_m": "q4_k"}
_WIDENED_FOR_EIGHT_EXPERTS = (
    *("q2_k", "q3_k_s", "q3_k_m", "iq3_s", "iq3_m"),
    *("q4_k_s", "q4_k_m", "iq4_nl", "iq4_xs"),
)


class ModelFacts(NamedTuple):
    heads_per_kv_head: float
    experts: int
    is_70b: bool
    """llama.cpp takes a Llama or a Qwen2 of 80 layers for one of 70 billion parameters."""


class Matrix(NamedTuple):
    role: Role
    columns: int
    is_expert: bool
    position: int
    """Its place among the layers or, for a projection of the values, among those projections."""
    among: int


def type_in_mix(mix: str, matrix: Matrix, model: ModelFacts) -> str:
    if mix == "mxfp4":
        chosen = "mxfp4" if matrix.is_expert else "q8_0"
    elif mix in GGML_MIXES:
        chosen = _preferred(mix, matrix, model) or GGML_MIXES[mix]
    else:
        return mix
    if matrix.columns % 32 or matrix.role == "unquantized":
        return "fp16"
    if chosen in GGML_BLOCKS and matrix.columns % GGML_BLOCKS[chosen][0]:
        return _IF_BLOCKS_DO_NOT_DIVIDE[chosen]
    return chosen


def _preferred(mix: str, matrix: Matrix, model: ModelFacts) -> str | None:
    """Return the wider type that a sensitive matrix gets, if any."""
    match matrix.role:
        case "head" if mix != "q8_0":
            return "q6_k"
        case "key" | "value" if model.experts == 8:
            return "q8_0"
        case "value":
            chosen = _of_values(mix, matrix, model) or GGML_MIXES[mix]
            return "q5_k" if model.is_70b and chosen in ("q3_k", "q4_k") else chosen
        case "attention_output" if model.experts == 8:
            return "q5_k" if mix in _WIDENED_FOR_EIGHT_EXPERTS else None
        case "attention_output":
            return _ATTENTION_OUTPUT.get(mix)
        case "down":
            return _of_down(mix, matrix, model)
    return None


def _of_values(mix: str, matrix: Matrix, model: ModelFacts) -> str | None:
    is_grouped = model.heads_per_kv_head >= 4
    return {
        "q2_k": "q4_k" if is_grouped else "q3_k",
        "iq3_s": "q4_k" if is_grouped else None,
        "iq3_m": "q4_k",
        "q3_k_m": "q5_k" if matrix.position < 2 else "q4_k",
        "q3_k_l": "q5_k",
        "q4_k_s": "q5_k" if matrix.position < 4 else None,
        **dict.fromkeys(["iq4_nl", "iq4_xs"], "q5_k" if is_grouped else None),
        **dict.fromkeys(["q4_k_m", "q5_k_m"], "q6_k" if _gets_more_bits(matrix) else None),
    }.get(mix)


def _of_down(mix: str, matrix: Matrix, model: ModelFacts) -> str | None:
    is_early = matrix.position < matrix.among // 8
    return {
        "q2_k": "q3_k",
        "iq3_m": "q4_k" if is_early or (model.experts == 8 and _gets_more_bits(matrix)) else None,
        "q3_k_m": "q5_k" if matrix.position < matrix.among // 16 else "q4_k",
        "q3_k_l": "q5_k",
        **dict.fromkeys(["q4_k_s", "iq4_nl", "iq4_xs"], "q5_k" if is_early else None),
        **dict.fromkeys(["q4_k_m", "q5_k_m"], "q6_k" if _gets_more_bits(matrix) else None),
    }.get(mix)


def _gets_more_bits(matrix: Matrix) -> bool:
    """These are the first and the last eighth, and every third one between."""
    first = matrix.among // 8
    is_between = first <= matrix.position < 7 * matrix.among // 8
    return not is_between or (matrix.position - first) % 3 == 2
