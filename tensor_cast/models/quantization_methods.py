"""Reads each quantiser's own config as rules that give modules their formats."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from tensor_cast.errors import InputError
from tensor_cast.formats import FP8_BLOCK, WEIGHT_FORMATS, WeightFormat
from tensor_cast.models.module_names import NamePatterns
from tensor_cast.models.source import Config

FP8_TENSOR = WeightFormat("fp8", "fp8", (0, 0), 4)
MXFP8 = WeightFormat("fp8", "fp8", (1, 32), 1)

# Formats by the modules they apply to. The first match wins; None matches every module, and as a format
# leaves it unquantised.
Rules = tuple[tuple[NamePatterns | None, WeightFormat | None], ...]


class Method(NamedTuple):
    rules: Callable[[Config], Rules]
    excludes_by_substring: bool = False
    covers_head: bool = False
    """Whether the output head is quantised unless it is excluded."""


def listed_names(listed: str | list[str] | None) -> list[str]:
    return [listed] if isinstance(listed, str) else listed or []


def storage_of(scheme: Config) -> str:
    bits, is_float = scheme["num_bits"], scheme.get("type") == "float"
    if bits not in (4, 8):
        raise InputError(f"{bits}-bit values are not modelled")
    if is_float and bits == 4:
        return "mxfp4" if scheme.get("group_size") == 32 else "nvfp4"
    return f"{'fp' if is_float else 'int'}{bits}"


def _fp8(settings: Config) -> Rules:
    block = settings.get("weight_block_size")
    if block == [1, 32]:
        return ((None, MXFP8),)
    return ((None, replace(FP8_BLOCK, group=(block[0], block[1])) if block else FP8_TENSOR),)


def _w4afp8(settings: Config) -> Rules:
    experts = WeightFormat("int4", "fp8", (1, settings.get("group_size") or 128), 2)
    return ((NamePatterns(["experts"]), experts), *_fp8({"weight_block_size": [128, 128]} | settings))


def _grouped_integer(settings: Config) -> WeightFormat:
    """AWQ and GPTQ store a 16-bit scale and a packed zero point for each group."""
    bits = settings.get("bits") or settings["w_bit"]
    group = max(0, settings.get("group_size") or settings.get("q_group_size") or 128)
    return WeightFormat(storage_of({"num_bits": bits}), None, (1, group), 2 + bits / 8)


def _gptq(settings: Config) -> Rules:
    """GPTQModel's `dynamic` excludes modules with "-:", and overrides their settings with "+:"."""
    only = [
        name for names in settings.get("modules_in_block_to_quantize") or () for name in listed_names(names)
    ]
    overrides = tuple(
        (
            NamePatterns([f"re:{re.sub('^[-+]:', '', pattern)}"]),
            None if pattern.startswith("-:") else _grouped_integer(settings | changes),
        )
        for pattern, changes in (settings.get("dynamic") or {}).items()
    )
    return (*overrides, (NamePatterns(only) if only else None, _grouped_integer(settings)))


def _auto_round(settings: Config) -> Rules:
    def format_of(scheme: Config) -> WeightFormat | None:
        kind, bits = scheme.get("data_type") or "int", scheme["bits"]
        if bits >= 16 or kind.startswith("int"):
            return _grouped_integer(scheme) if bits < 16 else None
        if "mx_fp" in kind:
            return {4: WEIGHT_FORMATS["mxfp4"], 8: MXFP8}[bits]
        if "nv_fp" in kind:
            return WEIGHT_FORMATS["nvfp4"]
        return {8: FP8_BLOCK if isinstance(scheme.get("group_size"), list) else FP8_TENSOR}[bits]

    by_format: dict[WeightFormat | None, list[str]] = {}
    for name, changes in (settings.get("extra_config") or {}).items():
        is_expression = re.search(r"[\\*+$^\[(]", name)
        by_format.setdefault(format_of(settings | changes), []).append(
            f"re:.*{name}" if is_expression else name
        )
    return (
        *((NamePatterns(names), weight) for weight, names in by_format.items()),
        (None, format_of(settings)),
    )


def _bitsandbytes(settings: Config) -> Rules:
    if settings.get("load_in_8bit"):
        return ((None, WEIGHT_FORMATS["int8"]),)
    # Double quantisation stores the scales in 8 bits, with an fp32 scale for each 256 of them.
    scale_bytes = 1 + 4 / 256 if settings.get("bnb_4bit_use_double_quant") else 4
    return ((None, WeightFormat("int4", None, (1, 64), scale_bytes)),)


def _scheme(weights: Config, inputs: Config | None) -> WeightFormat:
    """In compressed-tensors' words."""
    storage = storage_of(weights)
    whole = (0, 0) if weights.get("strategy") == "tensor" else (1, max(0, weights.get("group_size") or 0))
    rows, columns = weights.get("block_structure") or whole
    zero_point_bytes = 0 if weights.get("symmetric", True) else weights["num_bits"] / 8
    is_microscaled = "fp4" in storage or (storage, columns) == ("fp8", 32)
    scale_bytes = 1 if is_microscaled else 2 + zero_point_bytes
    return WeightFormat(storage, storage_of(inputs) if inputs else None, (rows, columns), scale_bytes)


def _compressed_tensors(settings: Config) -> Rules:
    """A group without weights quantises only activations or the cache, and its matrices stay as they are."""
    rules: list[tuple[NamePatterns | None, WeightFormat]] = []
    for group in (settings.get("config_groups") or {}).values():
        if group.get("weights"):
            targets = listed_names(group.get("targets")) or ["Linear"]
            weight = _scheme(group["weights"], group.get("input_activations"))
            rules.append((NamePatterns(targets), weight))
            if "Linear" in targets:
                rules.append((None, weight))
    return tuple(sorted(rules, key=lambda rule: rule[0] is None))


def _quark(settings: Config) -> Rules:
    def translated(tensor: Config | list[Config]) -> Config:
        tensor = tensor[-1] if isinstance(tensor, list) else tensor  # of two stages, the last is stored
        kind = re.match(r"(fp|u?int)(\d+)", tensor["dtype"])
        if kind is None:
            raise InputError(f"the dtype {tensor['dtype']!r} is not modelled")
        return {
            "type": "float" if kind[1] == "fp" else "int",
            "num_bits": int(kind[2]),
            "strategy": str(tensor.get("qscheme")).removeprefix("per_"),
            "group_size": tensor.get("group_size"),
            "block_structure": tensor.get("block_size"),
            "symmetric": tensor.get("symmetric") is not False,
        }

    def format_of(scheme: Config) -> WeightFormat | None:
        inputs = scheme.get("input_tensors")
        return (
            _scheme(translated(scheme["weight"]), inputs and translated(inputs)) if scheme["weight"] else None
        )

    layers = (settings.get("layer_quant_config") or {}).items()
    rules = [(NamePatterns([name]), format_of(scheme)) for name, scheme in layers]
    return (*rules, (None, format_of(settings["global_quant_config"])))


def _torchao(settings: Config) -> Rules:
    def format_of(config: Config | None) -> WeightFormat | None:
        if config is None:
            return None
        data = config.get("_data") or {}
        int4 = WeightFormat("int4", None, (1, data.get("group_size") or 128), 4)
        return {
            "Int4WeightOnlyConfig": int4,
            "Float8DynamicActivationInt4WeightConfig": replace(int4, activations="fp8"),
            "Int8WeightOnlyConfig": replace(WEIGHT_FORMATS["int8"], activations=None),
            "Int8DynamicActivationInt8WeightConfig": WEIGHT_FORMATS["int8"],
            "Float8WeightOnlyConfig": replace(WEIGHT_FORMATS["fp8"], activations=None),
            "Float8DynamicActivationFloat8WeightConfig": WEIGHT_FORMATS["fp8"],
            "NVFP4DynamicActivationNVFP4WeightConfig": WEIGHT_FORMATS["nvfp4"],
        }[config["_type"]]

    written = settings["quant_type"]
    if isinstance(written, str):  # as in int4_weight_only
        name = written.replace("_", " ").title().replace(" ", "")
        return ((None, format_of({"_type": f"{name}Config", "_data": settings.get("quant_type_kwargs")})),)
    config = written["default"]
    if not config["_type"].endswith("FqnToConfig"):
        return ((None, format_of(config)),)
    modules = dict(config["_data"].get("module_fqn_to_config") or config["_data"]["fqn_to_config"])
    default = format_of(modules.pop("_default", None))
    return (*((NamePatterns([name]), format_of(each)) for name, each in modules.items()), (None, default))


def _modelopt(settings: Config) -> Rules:
    def format_of(layer: Config) -> WeightFormat:
        group = (1, layer.get("group_size") or 128)
        return {
            "FP8": FP8_TENSOR,
            "W8A16_FP8": replace(FP8_TENSOR, activations=None),
            "FP8_PER_CHANNEL_PER_TOKEN": WEIGHT_FORMATS["fp8"],
            "FP8_PB_WO": FP8_BLOCK,
            "FP8_BLOCK_SCALES": FP8_BLOCK,
            "MXFP8": MXFP8,
            "NVFP4": WEIGHT_FORMATS["nvfp4"],
            "NVFP4_AWQ": WEIGHT_FORMATS["nvfp4"],
            "W4A16_NVFP4": replace(WEIGHT_FORMATS["nvfp4"], activations=None),
            "MXFP4": WEIGHT_FORMATS["mxfp4"],
            "W4A8_MXFP4_FP8": replace(WEIGHT_FORMATS["mxfp4"], activations="fp8"),
            "W4A16_AWQ": WeightFormat("int4", None, group, 2),
            "W4A8_AWQ": WeightFormat("int4", "fp8", group, 2),
            "INT8_PB_WO": WeightFormat("int8", None, group, 2),
            "W8A8_SQ_PER_CHANNEL": WEIGHT_FORMATS["int8"],
        }[layer["quant_algo"].upper()]

    if not settings["quant_algo"]:
        return ()
    if settings["quant_algo"].upper() != "MIXED_PRECISION":
        return ((None, format_of(settings)),)
    layers = {name: format_of(settings | layer) for name, layer in settings["quantized_layers"].items()}
    return tuple(
        (NamePatterns(name for name in layers if layers[name] == weight), weight)
        for weight, _ in Counter(layers.values()).most_common()
    )


def _all_in(weight: WeightFormat) -> Method:
    return Method(lambda _: ((None, weight),))


# By `quant_method`, in lower case and with underscores.
METHODS = {
    "fp8": Method(_fp8),
    "fbgemm_fp8": _all_in(WEIGHT_FORMATS["fp8"]),
    "mxfp8": _all_in(MXFP8),
    "mxfp4": _all_in(WEIGHT_FORMATS["mxfp4"]),
    "w4afp8": Method(_w4afp8),
    "awq": Method(_gptq, excludes_by_substring=True),
    "gptq": Method(_gptq),
    "auto_round": Method(_auto_round),
    "bitsandbytes": Method(_bitsandbytes),
    "compressed_tensors": Method(_compressed_tensors),
    "quark": Method(_quark, covers_head=True),
    "torchao": Method(_torchao),
    "modelopt": Method(_modelopt, excludes_by_substring=True, covers_head=True),
}
