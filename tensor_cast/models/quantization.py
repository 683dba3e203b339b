"""Which format a checkpoint stores each matrix in, from its config and from its weights if they are here."""

from collections import Counter
from dataclasses import dataclass, field, replace

from tensor_cast.errors import InputError
from tensor_cast.formats import BITS, FP8_BLOCK, WEIGHT_FORMATS, WeightFormat
from tensor_cast.models.config_faults import reason_for
from tensor_cast.models.gguf_config import mix_of
from tensor_cast.models.module_names import NamePatterns, canonical
from tensor_cast.models.quantization_methods import (
    FP8_TENSOR,
    METHODS,
    MXFP8,
    Rules,
    listed_names,
    storage_of,
)
from tensor_cast.models.safetensors import read_header, shards
from tensor_cast.models.source import Config, ModelSource
from tensor_cast.models.stored_tensors import StoredTensor

_FLOATS = {"BF16": "bf16", "F16": "fp16", "F32": "fp32"}
_DTYPES = {"bfloat16": "bf16", "float16": "fp16", "half": "fp16", "float32": "fp32", "float": "fp32"}
_SETTINGS_KEYS = ("quantization_config", "compression_config", "quantization")
_EXCLUSION_KEYS = (
    "ignore",
    "ignored_layers",
    "exclude",
    "exclude_modules",
    "modules_to_not_convert",
    "llm_int8_skip_modules",
)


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
    ggml_mix: str | None = None
    """What a GGUF file goes by, such as q4_k_m."""

    @property
    def name(self) -> str:
        """The format that the checkpoint goes by."""
        if self.ggml_mix:
            return self.ggml_mix
        declared = [weight.storage for _, weight in self.rules if weight]
        stored = Counter(weight.storage for weight in self.stored.values() if weight)
        return declared[0] if declared else stored.most_common(1)[0][0] if stored else self.dtype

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
    if source.gguf:
        return Quantization("fp16", ggml_mix=mix_of(source.gguf))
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
        if source.quant_config:
            modelopt = source.quant_config.get("quantization", source.quant_config)
            settings = settings | modelopt | {"quant_method": "modelopt"}
        if settings:
            quantization = _declared(quantization, settings, config)
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError) as error:
        reason = reason_for(error, settings)
        problem = (
            f"{source.id}: its quantisation is not understood ({reason}); give the format with --weights"
        )
        quantization = replace(quantization, problem=problem)
    files = shards(source.folder) if source.folder else []
    if any(file.exists() for file in files):
        quantization = _as_stored(quantization, [tensor for file in files for tensor in read_header(file)])
    return quantization


def _declared(plain: Quantization, settings: Config, config: Config) -> Quantization:
    method = METHODS[_method_name(settings)]
    rules = method.rules(settings)
    if config.get("expert_dtype") == "fp4":
        rules = ((NamePatterns(["experts"]), WEIGHT_FORMATS["mxfp4"]), *rules)
    for size in (size for _, weight in rules if weight for size in weight.group):
        if type(size) is not int or not 0 <= size < 2**32:
            raise InputError(f"a group or block has the size {size!r:.40}")
    names = [name for key in _EXCLUSION_KEYS for name in listed_names(settings.get(key))]
    # These quantisers list all that they leave out, so a head that is missing from such a list is quantised.
    lists_exclusions = method.covers_head and any(key in settings for key in _EXCLUSION_KEYS)
    is_head_named = any(patterns and weight and "lm_head" in patterns for patterns, weight in rules)
    return replace(
        plain,
        rules=rules,
        excluded=NamePatterns(names, by_substring=method.excludes_by_substring),
        kv_dtype=_cache_format(settings),
        quantizes_head=settings.get("lm_head") is True or lists_exclusions or is_head_named,
    )


def _method_name(settings: Config) -> str:
    name = str(settings.get("quant_method") or "").lower().replace("-", "_")
    if name.startswith("modelopt") or (not name and "quant_algo" in settings):
        return "modelopt"
    if not name and settings.keys() & {"load_in_4bit", "load_in_8bit"}:
        return "bitsandbytes"
    if name not in METHODS:
        raise InputError(f"quant_method is {name!r}, not one of {', '.join(METHODS)}")
    return name


def _cache_format(settings: Config) -> str | None:
    if (settings.get("export") or {}).get("kv_cache_group"):  # Quark has only this one
        return "fp8"
    cache = settings.get("kv_cache_scheme") or settings.get("kv_cache_quant_algo")
    kv_dtype = cache and (storage_of(cache) if isinstance(cache, dict) else cache.lower())
    if kv_dtype and kv_dtype not in BITS:
        raise InputError(f"its KV cache is in {cache!r:.40}")
    return kv_dtype or None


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
            return FP8_TENSOR
        if scale.elements * 32 == matrix.elements and scale.bytes == scale.elements:
            return MXFP8
        return WEIGHT_FORMATS["fp8"] if scale.elements == matrix.shape[0] else FP8_BLOCK
    if "blocks" in parts or (
        scale and matrix.dtype in ("U8", "I8", "F4") and scale.dtype in ("U8", "F8_E8M0")
    ):
        return WEIGHT_FORMATS["mxfp4"]
    if matrix.dtype in ("U8", "F4") and scale:
        return WEIGHT_FORMATS["nvfp4"]
    return WEIGHT_FORMATS.get({"I8": "int8", "I32": "int4", "U8": "int4"}.get(matrix.dtype, ""))
