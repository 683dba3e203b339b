"""Which format a checkpoint stores each matrix in, from its config and from its weights if they are here."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from tensor_cast.errors import InputError
from tensor_cast.formats import BITS, FP8_BLOCK, WEIGHT_FORMATS, WeightFormat
from tensor_cast.models.module_names import NamePatterns, canonical
from tensor_cast.models.safetensors import StoredTensor, read_header, shards
from tensor_cast.models.source import Config, ModelSource

_FLOATS = {"BF16": "bf16", "F16": "fp16", "F32": "fp32"}
_DTYPES = {"bfloat16": "bf16", "float16": "fp16", "half": "fp16", "float32": "fp32", "float": "fp32"}
_FP8_TENSOR = WeightFormat("fp8", "fp8", (0, 0), 4)
_SETTINGS_KEYS = ("quantization_config", "compression_config", "quantization")
_EXCLUSION_KEYS = (
    "ignore",
    "ignored_layers",
    "exclude",
    "exclude_modules",
    "modules_to_not_convert",
    "llm_int8_skip_modules",
)

# Formats by the modules they apply to; the first match wins, and None matches every module.
Rules = tuple[tuple[NamePatterns | None, WeightFormat], ...]


@dataclass(frozen=True, eq=False)
class Quantization:
    dtype: str
    """Of activations and unquantised weights."""
    rules: Rules = ()
    excluded: NamePatterns = field(default_factory=NamePatterns)
    kv_dtype: str | None = None
    quantizes_head: bool = False
    stored: dict[str, WeightFormat | None] = field(default_factory=dict)
    """What the weight files say of each module; None is unquantised."""
    problem: str | None = None
    """Why the checkpoint's formats are unknown. It is an error only if nothing overrides them."""

    @property
    def name(self) -> str:
        """The format that the checkpoint goes by."""
        stored = Counter(weight.storage for weight in self.stored.values() if weight)
        return (
            self.rules[0][1].storage if self.rules else stored.most_common(1)[0][0] if stored else self.dtype
        )

    def format_of(self, module: str, in_layer: bool = True) -> WeightFormat | None:
        declared = next((weight for names, weight in self.rules if names is None or module in names), None)
        if self.stored and (name := canonical(module)) in self.stored:
            found = self.stored[name]
            # Packed integers do not show their width, so the config knows better.
            agrees = found and declared and declared.storage[:3] == found.storage[:3]
            return declared if agrees else found
        applies = in_layer or (self.quantizes_head and module.endswith("lm_head"))
        return declared if applies and module not in self.excluded else None


def read_quantization(source: ModelSource) -> Quantization:
    config = source.text_config
    named = (level.get(key) for level in (config, source.config) for key in ("dtype", "torch_dtype"))
    written = next((name for name in named if name not in (None, "auto")), "float32")
    dtype = str(written).lower().removeprefix("torch.")
    if dtype in (*_DTYPES, *_DTYPES.values()):
        quantization = Quantization(_DTYPES.get(dtype, dtype))
    else:
        problem = f"{source.id}: dtype {written!r:.40} is not one of {', '.join(_DTYPES)}; give --weights"
        quantization = Quantization("bf16", problem=problem)
    settings: Config = next(
        filter(None, (level.get(key) for key in _SETTINGS_KEYS for level in (source.config, config))), {}
    )
    try:
        if "quantization" in source.quant_config:
            settings = settings | source.quant_config["quantization"] | {"quant_method": "modelopt"}
        if settings:
            quantization = _declared(quantization, settings, config)
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError) as error:
        problem = f"{source.id}: its quantisation is not understood ({error}); give the format with --weights"
        quantization = replace(quantization, problem=problem)
    files = shards(source.folder) if source.folder else []
    if any(file.exists() for file in files):
        quantization = _as_stored(quantization, [tensor for file in files for tensor in read_header(file)])
    return quantization


def _declared(plain: Quantization, settings: Config, config: Config) -> Quantization:
    method = settings.get("quant_method") or (
        "bitsandbytes" if settings.keys() & {"load_in_4bit", "load_in_8bit"} else ""
    )
    if method not in _METHODS:
        raise InputError(f"quant_method is {method!r}, not one of {', '.join(_METHODS)}")
    rules = _METHODS[method](settings)
    if config.get("expert_dtype") == "fp4":
        rules = ((NamePatterns.of(["experts"]), WEIGHT_FORMATS["mxfp4"]), *rules)
    excluded = [name for key in _EXCLUSION_KEYS for name in _names(settings.get(key))]
    for pattern, changes in (settings.get("dynamic") or {}).items():  # GPTQModel's overrides
        if pattern.startswith("-:"):
            excluded.append(f"re:{pattern[2:]}")
        else:
            names = NamePatterns.of([f"re:{pattern.removeprefix('+:')}"])
            rules = ((names, _grouped_integers(settings | changes)[0][1]), *rules)
    cache = settings.get("kv_cache_scheme") or settings.get("kv_cache_quant_algo")
    kv_dtype = None
    if cache:
        kv_dtype = _storage(cache) if isinstance(cache, dict) else cache.lower()
    if kv_dtype not in (None, *BITS):
        raise InputError(f"its KV cache is in {cache!r:.40}")
    for size in (size for _, weight in rules for size in weight.group):
        if type(size) is not int or not 0 <= size < 2**32:
            raise InputError(f"a group or block has the size {size!r:.40}")
    head = settings.get("lm_head") is True
    return replace(
        plain, rules=rules, excluded=NamePatterns.of(excluded), kv_dtype=kv_dtype, quantizes_head=head
    )


def _names(listed: str | list[str] | None) -> list[str]:
    return [listed] if isinstance(listed, str) else listed or []


def _fp8(settings: Config) -> Rules:
    block = settings.get("weight_block_size")
    return ((None, replace(FP8_BLOCK, group=(block[0], block[1])) if block else _FP8_TENSOR),)


def _grouped_integers(settings: Config) -> Rules:
    """AWQ and GPTQ store a 16-bit scale and a packed zero point for each group."""
    bits = settings.get("bits") or settings["w_bit"]
    group = max(0, settings.get("group_size") or settings.get("q_group_size") or 128)
    only = [name for names in settings.get("modules_in_block_to_quantize") or () for name in names]
    return (
        (
            NamePatterns.of(only) if only else None,
            WeightFormat(_storage({"num_bits": bits}), None, (1, group), 2 + bits / 8),
        ),
    )


def _bitsandbytes(settings: Config) -> Rules:
    if settings.get("load_in_8bit"):
        return ((None, WEIGHT_FORMATS["int8"]),)
    # Double quantisation stores the scales in 8 bits, with an fp32 scale for each 256 of them.
    scale_bytes = 1 + 4 / 256 if settings.get("bnb_4bit_use_double_quant") else 4
    return ((None, WeightFormat("int4", None, (1, 64), scale_bytes)),)


def _compressed_tensors(settings: Config) -> Rules:
    rules = []
    for group in settings["config_groups"].values():
        weights, inputs = group["weights"], group.get("input_activations")
        storage = _storage(weights)
        scale_bytes = (
            1 if "fp4" in storage else 2 + (not weights.get("symmetric", True)) * weights["num_bits"] / 8
        )
        whole = (0, 0) if weights.get("strategy") == "tensor" else (1, max(0, weights.get("group_size") or 0))
        rows, columns = weights.get("block_structure") or whole
        weight = WeightFormat(storage, _storage(inputs) if inputs else None, (rows, columns), scale_bytes)
        targets = _names(group.get("targets")) or ["Linear"]
        rules.append((None if "Linear" in targets else NamePatterns.of(targets), weight))
    return tuple(sorted(rules, key=lambda rule: rule[0] is None))


def _modelopt(settings: Config) -> Rules:
    int4 = WeightFormat("int4", None, (1, settings.get("group_size") or 128), 2)
    formats = {
        "FP8": _FP8_TENSOR,
        "FP8_PER_CHANNEL_PER_TOKEN": WEIGHT_FORMATS["fp8"],
        "FP8_PB_WO": FP8_BLOCK,
        "MXFP8": WeightFormat("fp8", "fp8", (1, 32), 1),
        "NVFP4": WEIGHT_FORMATS["nvfp4"],
        "NVFP4_AWQ": WEIGHT_FORMATS["nvfp4"],
        "W4A16_NVFP4": replace(WEIGHT_FORMATS["nvfp4"], activations=None),
        "MXFP4": WEIGHT_FORMATS["mxfp4"],
        "W4A8_MXFP4_FP8": replace(WEIGHT_FORMATS["mxfp4"], activations="fp8"),
        "W4A16_AWQ": int4,
        "W4A8_AWQ": replace(int4, activations="fp8"),
        "W8A8_SQ_PER_CHANNEL": WEIGHT_FORMATS["int8"],
    }
    if settings["quant_algo"] != "MIXED_PRECISION":
        return ((None, formats[settings["quant_algo"]]),) if settings["quant_algo"] else ()
    layers = {name: layer["quant_algo"] for name, layer in settings["quantized_layers"].items()}
    return tuple(
        (NamePatterns.of(name for name in layers if layers[name] == algorithm), formats[algorithm])
        for algorithm, _ in Counter(layers.values()).most_common()
    )


_METHODS: dict[str, Callable[[Config], Rules]] = {
    "fp8": _fp8,
    "fbgemm_fp8": lambda _: ((None, WEIGHT_FORMATS["fp8"]),),
    "mxfp4": lambda _: ((None, WEIGHT_FORMATS["mxfp4"]),),
    "awq": _grouped_integers,
    "gptq": _grouped_integers,
    "bitsandbytes": _bitsandbytes,
    "compressed-tensors": _compressed_tensors,
    "modelopt": _modelopt,
}


def _storage(scheme: Config) -> str:
    bits, is_float = scheme["num_bits"], scheme.get("type") == "float"
    if bits not in (4, 8):
        raise InputError(f"{bits}-bit values are not modelled")
    if is_float and bits == 4:
        return "mxfp4" if scheme.get("group_size") == 32 else "nvfp4"
    return f"{'fp' if is_float else 'int'}{bits}"


def _as_stored(declared: Quantization, tensors: list[StoredTensor]) -> Quantization:
    modules: dict[str, dict[str, StoredTensor]] = {}
    for tensor in tensors:
        module, _, leaf = tensor.name.replace("_proj_blocks", "_proj.blocks").rpartition(".")
        modules.setdefault(module, {})[leaf] = tensor
    stored: dict[str, WeightFormat | None] = {}
    float_bytes: Counter[str] = Counter()
    for module, parts in modules.items():
        matrix = next(
            (parts[n] for n in ("weight", "qweight", "weight_packed", "blocks") if n in parts), None
        )
        if matrix and len(matrix.shape) >= 2:
            stored[canonical(module)] = _stored_format(matrix, parts)
            if matrix.dtype in _FLOATS:
                float_bytes[_FLOATS[matrix.dtype]] += matrix.bytes
    dtype = float_bytes.most_common(1)[0][0] if float_bytes else declared.dtype
    return replace(declared, dtype=dtype, stored=stored)


def _stored_format(matrix: StoredTensor, parts: dict[str, StoredTensor]) -> WeightFormat | None:
    scale = next(
        (parts[name] for name in ("weight_scale", "weight_scale_inv", "scale") if name in parts), None
    )
    if matrix.dtype.startswith("F8"):
        if scale is None or scale.elements == 1:
            return _FP8_TENSOR
        return WEIGHT_FORMATS["fp8"] if scale.elements == matrix.shape[0] else FP8_BLOCK
    if "blocks" in parts or (
        scale and matrix.dtype in ("U8", "I8", "F4") and scale.dtype in ("U8", "F8_E8M0")
    ):
        return WEIGHT_FORMATS["mxfp4"]
    if matrix.dtype in ("U8", "F4") and scale:
        return WEIGHT_FORMATS["nvfp4"]
    return WEIGHT_FORMATS.get({"I8": "int8", "I32": "int4", "U8": "int4"}.get(matrix.dtype, ""))
