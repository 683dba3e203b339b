"""Reads those of llama.cpp's flags that are no field as they stand."""

import re
from pathlib import PurePosixPath

from tensor_cast.engines.releases import LEAST_BUILD, release_of
from tensor_cast.formats import GGML_MIXES
from tensor_cast.launch.engine_flags import Flags
from tensor_cast.launch.servers import ReadServer
from tensor_cast.models import built_in_models
from tensor_cast.models.quantization import read_quantization
from tensor_cast.models.source import find_model, is_local
from tensor_cast.spec.field_names import VALUE_ALIASES
from tensor_cast.spec.llama_cpp_config import ALL_LAYERS, EVEN_SPLIT

_DEFAULT_DRAFT_TOKENS, _DEFAULT_OF_A_REPOSITORY = 16, "q4_k_m"
_TYPE_IN_A_NAME = re.compile(
    r"(?:^|[-_.:])((?:UD-)?(?:B?F16|F32|MXFP4(?:_MOE)?|I?Q\d(?:_[A-Z0-9]+)+))\b", re.I
)
_ALL_EXPERTS_ON_THE_HOST = re.compile(r"[\\.*]*(ffn_(\.\*|\(up\|down\|gate\))_?)?_?exps[\\.*]*(weight)?=CPU")
_FIRST_BUILD_WITH_SHORT_CONTEXT, _FIRST_BUILD_WITH_ALL_LAYERS, _FIRST_BUILD_WITH_FIT = 4020, 6300, 7400
"""These boundaries are approximate, as those of profile.yaml are."""


def read(flags: Flags, server: ReadServer) -> None:
    _read_model(flags, server)
    can_fit = flags.choice("fit") not in ("off", "false", "0")
    can_fit = can_fit and _apply_earlier_defaults(flags, server)
    _read_slots(flags, server, can_fit)
    _read_offload(flags, server, can_fit)
    _read_devices(flags, server)
    if (flash := flags.choice("flash-attn")) not in ("", "auto"):
        server.fields["flash_attention"] = flash not in ("off", "false", "0", "disabled")
    keys, values = (flags.choice(f"cache-type-{part}") or "f16" for part in "kv")
    if keys != "f16":
        server.fields["kv_dtype"] = VALUE_ALIASES.get(keys, keys)
    if values != keys:
        server.fields["v_dtype"] = VALUE_ALIASES.get(values, values)
    if flags.is_on("embedding"):
        server.fields["runner"] = "pooling"
    if (method := flags.choice("spec-type")) not in ("", "none") or "draft_model" in server.fields:
        server.set_speculation(method, server.fields.get("speculative_tokens", _DEFAULT_DRAFT_TOKENS))
    else:
        server.fields.pop("speculative_tokens", None)


def _apply_earlier_defaults(flags: Flags, server: ReadServer) -> bool:
    """Fill in what an earlier build takes where a flag is left out, and return whether it has --fit."""
    build = release_of(server.fields.get("engine_version") or "0")[0]
    if not LEAST_BUILD <= build < _FIRST_BUILD_WITH_FIT:
        return True
    if build >= _FIRST_BUILD_WITH_SHORT_CONTEXT:
        flags.values.setdefault("ctx-size", "4096")
    if build < _FIRST_BUILD_WITH_ALL_LAYERS:
        flags.values.setdefault("n-gpu-layers", "0")
    return False


def _read_model(flags: Flags, server: ReadServer) -> None:
    """A file that is not here is known by its name, which usually has the model's and then the type."""
    repository, logged_type = flags.take("hf-repo", ""), flags.take("file-type")
    name = flags.take("hf-file") or repository or server.fields.get("model", "")
    if not name or (not repository and is_local(name)):
        return
    found = _TYPE_IN_A_NAME.search(PurePosixPath(name).name)
    stem = _TYPE_IN_A_NAME.split(PurePosixPath(repository or name).name)[0]
    known = _built_in_model(stem)
    if written := logged_type or (found and found[1]):
        server.fields["weights"] = _nearest_mix(written, server)
    elif repository and not (known and read_quantization(find_model(known)).name == "mxfp4"):
        server.fields["weights"] = _DEFAULT_OF_A_REPOSITORY
    elif not repository:
        server.weights_warning = "the type of its file's weights, which `weights` would give"
    if known or repository:
        server.fields["model"] = known or f"hf:{repository}"


def _built_in_model(stem: str) -> str | None:
    """Those who quantise a model may put its publisher before its name, as in Qwen_Qwen3-8B."""
    name = re.sub(r"(?i)[-.]gguf$|\.i1$", "", stem)
    spellings = (name, name.replace("_", "/", 1), name.removeprefix("Meta-"))
    return next(filter(None, map(built_in_models.full_name, spellings)), None)


def _nearest_mix(written: str, server: ReadServer) -> str | None:
    mix = VALUE_ALIASES.get(written.lower(), written.lower())
    if mix in (*GGML_MIXES, "fp32", "fp16", "bf16", "mxfp4"):
        return mix
    bits = re.findall(r"\d", mix)[:1]
    nearest = next(
        (each for each in ("q8_0", "q6_k", "q5_k_m", "q4_k_m", "q3_k_m") if [each[1]] == bits), "q2_k"
    )
    server.weights_warning = f"its {written} weights, which are taken as {nearest} unless the file is given"
    return nearest


def _read_slots(flags: Flags, server: ReadServer, can_fit: bool) -> None:
    """The context is that of all slots together. Without their number, there are four that share it."""
    slots, context = flags.number("parallel", -1), flags.number("ctx-size", -1)
    is_unified = slots < 0 or flags.is_on("kv-unified")
    flags.take("kv-unified")
    if slots >= 0:
        server.fields |= {"max_num_seqs": slots} | ({"kv_unified": True} if is_unified else {})
    caches = 1 if is_unified else max(1, int(slots))
    if context > 0:
        server.fields["max_model_len"] = context // caches
    elif context == 0 or not can_fit:
        server.caches_of_whole_context = caches


def _read_offload(flags: Flags, server: ReadServer, can_fit: bool) -> None:
    """It chooses what to keep on the host only if the command says nothing of that."""
    if _ALL_EXPERTS_ON_THE_HOST.fullmatch(str(flags.values.get("override-tensor"))):
        flags.values["cpu-moe"] = bool(flags.take("override-tensor"))
        if [flags.name_of(each.written) for each in flags.arguments].count("override-tensor") > 1:
            server.unmodelled.append("each --override-tensor but the last")
    if flags.take("experts-on-host"):
        server.unmodelled.append("the experts that it keeps on the host, unless n_cpu_moe is given")
    if flags.values.get("device") == "none":
        flags.values["n-gpu-layers"] = "0"
        server.unmodelled.append("--device none, which is taken as --n-gpu-layers 0")
    cpu_moe = ALL_LAYERS if flags.is_on("cpu-moe") else flags.number("n-cpu-moe")
    flags.take("n-cpu-moe")
    written = str(flags.values.get("n-gpu-layers", "auto"))
    is_counted = written not in ("auto", "all") and not written.startswith("-")
    layers = flags.number("n-gpu-layers") if is_counted else ALL_LAYERS
    flags.take("n-gpu-layers")
    if not can_fit or written not in ("auto", "-1") or cpu_moe or "tensor-split" in flags.values:
        server.fields |= {"n_gpu_layers": layers, "n_cpu_moe": cpu_moe}


def _read_devices(flags: Flags, server: ReadServer) -> None:
    shares = [each for each in re.split("[,/]", str(flags.take("tensor-split", ""))) if each.strip("0.")]
    named = [each for each in str(flags.take("device", "")).split(",") if each not in ("", "none")]
    mode = flags.choice("split-mode")
    if mode in ("row", "tensor"):
        server.unmodelled.append(f"--split-mode {mode}, which is taken as layer")
    count = 1 if mode == "none" else len(shares) or len(named)
    if count:
        server.fields["pp"] = count
    server.takes_all_devices = not count
    if count != 1 and (shares or server.fields.get("n_cpu_moe")):
        server.fields["tensor_split"] = ",".join(shares) or EVEN_SPLIT
