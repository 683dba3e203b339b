"""What an engine's flags mean. `planning/servers.py` goes the other way."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tensor_cast.errors import InputError
from tensor_cast.field_names import VALUE_ALIASES
from tensor_cast.files import load_shipped
from tensor_cast.files.json import parse_json
from tensor_cast.files.records import Record
from tensor_cast.formats import GIB
from tensor_cast.scenario import FIELDS, LAYOUT_FIELDS

UNNAMED_DRAFT = "DRAFT_CHECKPOINT"
"""Stands in a printed command for a checkpoint that only the user can name."""
_TABLE = load_shipped(Path(__file__).with_name("flags.yaml"))
_OF_THE_CHECKPOINT = ("auto", "none", "compressed-tensors", "compressed_tensors", "modelopt", "quark")
_METHODS = {
    **dict.fromkeys(["mtp", "nextn", "deepseek_mtp", "qwen3_next_mtp", "glm4_moe_mtp", "qwen3_5_mtp"], "mtp"),
    **dict.fromkeys(["draft_model", "standalone", "draft_target", "drafttarget"], "draft_model"),
    "eagle3": "eagle3",
    "ngram": "ngram",
}


@dataclass
class Server:
    """What one command says."""

    fields: Record = field(default_factory=dict)
    role: str = ""
    served_name: str = ""
    is_follower: bool = False
    """A further host of a server that another command starts."""
    replicas: int = 1
    data_parallel: int = 1
    """vLLM's, which is replicas of a dense model and attention ranks of one with experts."""
    spreads_experts: bool = False
    own_degrees: dict[str, int] = field(default_factory=dict)
    """Of modules that the model may not have."""
    expert_slots: int = 0
    offloaded_gib_per_device: float = 0
    least_adapters: int = 0
    unmodelled: list[str] = field(default_factory=list)


class Flags:
    """Each is taken once, so that what is left over can be named."""

    def __init__(self, engine: str, options: Mapping[str, Any] = {}) -> None:
        self.engine, self.table = engine, _TABLE[engine]
        self.values: dict[str, Any] = {}
        for name, value in options.items():
            self.add(name, value)

    def add(self, name: str, value: Any) -> None:
        """Keys within a JSON value are joined to the flag's name by dots, as vLLM also takes them."""
        name = str(name).lstrip("-").replace("_", "-")
        name = self.table["short"].get(name, name)
        if isinstance(value, str) and value.startswith("{") and name.endswith("config"):
            value = parse_json(value, f"--{name}")
        if isinstance(value, Mapping):
            for key, inner in value.items():
                self.add(f"{name}.{key}", inner)
        else:
            self.values[name] = value

    def add_words(self, words: list[str]) -> None:
        name = "model"  # takes the next word that is not a flag, if it is free
        for word in words:
            if re.match(r"--?[A-Za-z]", word):
                name, equals, value = word.partition("=")
                self.add(name, value if equals else True)
                is_switch = re.fullmatch(self.table["switches"], name.lstrip("-").replace("_", "-"))
                name = (
                    "model" * ("model" not in self.values) if equals or is_switch or name == "-ep" else name
                )
            elif not name and "$" in word:
                if word not in ("$@", "$*", "${@}"):
                    raise InputError(
                        f"the command has {word!r:.60}, whose value it does not settle; write it out"
                    )
                self.values[word] = True  # whatever its caller adds
            elif name:
                self.values.pop(name.lstrip("-").replace("_", "-"), None)
                self.add(name, word)
                name = "model" * ("model" not in self.values)

    def take(self, name: str, default: Any = None) -> Any:
        value = self.values.pop(name, None)
        if isinstance(value, str) and "$" in value:
            raise InputError(
                f"the command's --{name} is {value!r:.60}, whose value it does not settle; write it out"
            )
        return default if value is None else value

    def number(self, name: str, default: float = 0) -> float:
        """With vLLM's suffixes: 32k is 32,000, and 32K is 32,768."""
        value = self.take(name, default)
        scales = {"k": 1e3, "K": 2**10, "m": 1e6, "M": 2**20, "": 1}
        if not (
            found := re.fullmatch(r"(-?[0-9]{0,15}\.?[0-9]{1,20}(?:e[-+]?[0-9]{1,2})?)([kKmM]?)", str(value))
        ):
            raise InputError(f"the command's --{name} should be a number, not {value!r:.60}")
        number = float(found[1]) * scales[found[2]]
        return int(number) if number.is_integer() else number

    def count(self, name: str) -> int:
        if (count := self.number(name, 1)) < 1 or count % 1:
            raise InputError(f"the command's --{name} should be a whole number from 1 up, not {count:g}")
        return int(count)

    def server(self) -> Server:
        server = Server({"engine": self.engine})
        if isinstance(model := self.values.pop("model", None), str) and "$" not in model:
            server.fields["model"] = model
        server.is_follower = self.values.pop("headless", False) or str(self.values.get("node-rank", 0)) != "0"
        for flag, name in self.table["fields"].items():
            if FIELDS[name].kind in (str, bool):
                server.fields |= {name: value} if (value := self.take(flag)) else {}
            elif name == "max_model_len" and str(self.values.get(flag)) in ("auto", "-1"):
                self.take(flag)
            elif name == "max_num_batched_tokens" and str(self.values.get(flag)) == "-1":
                continue  # which switches chunking off, and so is named
            elif self.values.get(flag) is not None:
                server.fields[name] = (
                    self.count(flag) if name in (*LAYOUT_FIELDS, "cp", "dcp") else self.number(flag)
                )
        self._formats(server)
        _READERS[self.engine](self, server)
        if self.take("enable-lora") or server.fields.keys() & {"max_loras", "lora_rank"}:
            server.least_adapters = int(max(self.number("max-cpu-loras"), server.fields.get("max_loras", 1)))
        harmless = "|".join((_TABLE["harmless"], self.table["harmless"])).replace(" ", "")
        server.served_name = str(self.values.get("served-model-name", ""))
        server.unmodelled += [
            name if name.startswith("$") else f"--{name}"
            for name, value in self.values.items()
            if not re.fullmatch(harmless, name.partition(".")[0]) and not re.fullmatch(harmless, name)
        ]
        return server

    def _formats(self, server: Server) -> None:
        for flag, name in (("dtype", "weights"), ("quantization", "weights"), ("kv-cache-dtype", "kv_dtype")):
            if (word := str(self.take(flag, "auto")).lower()) in _OF_THE_CHECKPOINT:
                continue
            within = re.findall(r"fp8|int8|nvfp4|mxfp4|bf16|fp16", word.replace("modelopt_fp4", "nvfp4"))
            if known := VALUE_ALIASES.get(word) or next(iter(within), None):
                server.fields["dtype" if flag == "dtype" else name] = known
            else:
                server.unmodelled.append(f"--{flag}")

    def drafts(self, server: Server, method: Any, tokens: float) -> None:
        """SGLang's EAGLE without a draft model is the model's own layer."""
        word = str(method or "draft_model").lower()
        word = "mtp" if word == "eagle" and "draft_model" not in server.fields else word
        if word not in _METHODS:
            raise InputError(
                f"the command drafts by {word!r:.40}, which is not modelled; take that out of it"
            )
        server.fields["speculative_method"] = _METHODS[word] if method else None
        server.fields |= {"speculative_tokens": tokens} if tokens else {}
        if _METHODS[word] in ("mtp", "ngram") or server.fields.get("draft_model") == UNNAMED_DRAFT:
            server.fields.pop("draft_model", None)


def _vllm(flags: Flags, server: Server) -> None:
    server.data_parallel = flags.count("data-parallel-size")
    server.spreads_experts = bool(flags.take("enable-expert-parallel"))
    if flags.take("mm-encoder-tp-mode") == "data":
        server.own_degrees["vision_tp"] = 1
    if parts := flags.number("ubatch-size") or 2 * bool(flags.take("enable-dbo")):
        server.fields["micro_batches"] = parts
    if tokens := flags.number("speculative-config.num-speculative-tokens"):
        server.fields |= {"draft_model": model} if (model := flags.take("speculative-config.model")) else {}
        flags.drafts(server, flags.take("speculative-config.method"), tokens)
        flags.take("speculative-config.prompt-lookup-max"), flags.take("speculative-config.prompt-lookup-min")
    offloaded_gib = flags.number("kv-offloading-size")
    prefix = "kv-transfer-config."
    connectors = flags.take(f"{prefix}kv-connector-extra-config.connectors", [])
    if not isinstance(connectors, list) or not all(isinstance(each, dict) for each in connectors):
        raise InputError("the command's connectors should be a list of objects")
    for each in connectors:
        flags.add(prefix[:-1], {key: value for key, value in dict(each).items() if value != "kv_both"})
    server.role = {"kv_producer": "prefill", "kv_consumer": "decode"}.get(
        str(flags.take(f"{prefix}kv-role")), ""
    )
    if flags.values.get(f"{prefix}kv-connector") in ("NixlConnector", "OffloadingConnector"):
        flags.take(f"{prefix}kv-connector")
        offloaded_gib += flags.number(f"{prefix}kv-connector-extra-config.cpu-bytes-to-use") / GIB
        for setting in ("offload-prompt-only", "spec-name"):
            flags.take(f"{prefix}kv-connector-extra-config.{setting}")
    server.offloaded_gib_per_device = offloaded_gib / server.fields.get("tp", 1) / server.fields.get("pp", 1)


def _sglang(flags: Flags, server: Server) -> None:
    """Its attention ranks lie inside --tp-size, and share the limit on requests."""
    width, replicas, ranks = flags.count("tp-size"), flags.count("dp-size"), flags.count("attn-dp-size")
    if flags.take("enable-dp-attention"):
        replicas, ranks = 1, max(replicas, ranks)
    shares_prompts = flags.take("enable-prefill-cp")
    if shares_prompts and "cp" not in server.fields:  # it then takes the whole stage
        server.fields["cp"], server.spreads_experts = max(1, width // ranks), True
    if not shares_prompts and server.fields.get("cp", 1) > 1:
        raise InputError(
            "the command's --attn-cp-size shares no prompts without --enable-prefill-cp; add that"
        )
    if server.fields.get("num_redundant_experts") and not server.fields.get("enable_eplb"):
        server.unmodelled.append("redundant experts without --enable-eplb")
    if width % (groups := ranks * server.fields.get("cp", 1)):
        raise InputError(f"the command's {groups} attention ranks do not divide its --tp-size of {width}")
    tp = width // groups
    server.fields |= {"tp": tp, "attention_dp": ranks}
    usual = width if ranks > 1 else tp
    server.own_degrees = {
        "mlp_tp": int(
            flags.number("moe-dense-tp-size", tp if flags.take("enable-dense-mlp-attn-tp") else usual)
        ),
        "head_tp": tp if flags.take("enable-dp-lm-head") else usual,
        "vision_tp": 1 if flags.take("mm-enable-dp-encoder") else tp,
    }
    server.replicas = replicas
    server.spreads_experts |= bool(flags.take("enable-ep-moe")) | (
        flags.take("moe-a2a-backend", "none") != "none"
    )
    server.role = str(flags.take("disaggregation-mode", "null")).removeprefix("null")
    if requests := flags.number("max-running-requests"):
        server.fields["max_num_seqs"] = max(1, requests // ranks)
        flags.take("cuda-graph-max-bs-decode")
    if flags.take("enable-two-batch-overlap"):
        server.fields["micro_batches"] = 2
    if method := flags.take("speculative-algorithm"):
        if flags.count("speculative-eagle-topk") > 1:
            raise InputError(
                "the command drafts a tree, which is not modelled; set --speculative-eagle-topk 1"
            )
        verified, steps = flags.number("speculative-num-draft-tokens"), flags.number("speculative-num-steps")
        flags.drafts(server, method, steps or max(0, verified - 1) or 3)
    if "hicache-size" in flags.values and flags.take("enable-hierarchical-cache"):
        server.offloaded_gib_per_device = flags.number("hicache-size") * 1e9 / GIB


def _trtllm(flags: Flags, server: Server) -> None:
    server.fields["attention_dp" if flags.take("enable-attention-dp") else "tp"] = flags.count("tp-size")
    server.expert_slots = int(flags.number("moe-config.load-balancer.num-slots"))
    if "cuda-graph-config" in flags.values and flags.take("cuda-graph-config") is None:
        server.fields["enforce_eager"] = True
    if method := flags.take("speculative-config.decoding-type"):
        flags.drafts(server, method, 0)
    if flags.values.get("backend") == "pytorch":
        flags.take("backend")
    server.role = {"context": "prefill", "generation": "decode"}.get(
        str(flags.take("server-role")).lower(), ""
    )
    if server.role:
        flags.take("cache-transceiver-config.backend")
    server.offloaded_gib_per_device = flags.number("kv-cache-config.host-cache-size") / GIB


_READERS: dict[str, Callable[[Flags, Server], None]] = {"vllm": _vllm, "sglang": _sglang, "trtllm": _trtllm}
