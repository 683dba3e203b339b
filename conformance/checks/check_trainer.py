"""The Trainer, or TRL's for DPO, takes two steps on the CPU from the printed settings."""

import math
import re
from collections import Counter
from typing import Any

import peft
import torch
import transformers
from datasets import Dataset
from tokenizers import Tokenizer, models, pre_tokenizers
from trl import DPOConfig, DPOTrainer, SFTConfig, SFTTrainer

DTYPES = {"bf16": torch.bfloat16, "fp16": torch.float16, "fp32": torch.float32}
STEPS, TOLERANCE = 2, 0.05


def check(case: dict[str, Any]) -> None:
    record, config = case["record"], transformers.AutoConfig.for_model(**case["config"])
    transformers.AutoModelForCausalLM.from_config(config).save_pretrained("tiny")
    keys: dict[str, Any] = {}
    exec(case["settings"], {}, keys)
    names = {name: getattr(transformers, name) for name in ("AutoModelForCausalLM", "BitsAndBytesConfig")}
    names |= {"MODEL": "tiny", "LoraConfig": peft.LoraConfig, "get_peft_model": peft.get_peft_model}
    exec("\n".join(re.findall(r"^# ([\w.]+ = .*)", case["settings"], re.MULTILINE)), names)
    model = names["model"]

    trainer = _trainer(record, keys, model, names.get("ref_model"))
    watch = _Watch(model, trainer)
    # accelerate has no autocast to fp16 on a CPU.
    with torch.autocast("cpu", torch.float16, enabled=bool(keys.get("fp16"))):
        assert math.isfinite(trainer.train().training_loss)

    trained = [each for each in model.parameters() if each.requires_grad]
    assert sum(each.numel() for each in trained) == record["parameters/trained"]
    assert {each.dtype for each in trained} == {DTYPES[record["training/optimizer_dtype"]]}
    assert watch.product_dtypes == {DTYPES[record["training/precision"]]}, watch.product_dtypes
    for module in model.modules():
        if hasattr(module, "compute_dtype"):
            assert module.compute_dtype == DTYPES[record["training/precision"]]
            assert module.weight.quant_type == "nf4"

    passes = STEPS * record["layout/micro_batches"]
    _assert_near("saved bytes", watch.saved_bytes / passes, case["saved_bytes"])
    if record["objective"] == "dpo":
        assert (trainer.ref_model is None) == (record["method"] != "full")
        assert watch.sequences == dict.fromkeys([True, False], passes * 2 * record["layout/micro_batch"])
        head_flops = (
            2 * 2 * record["layout/micro_batch"] * record["seq_len"] * config.hidden_size * config.vocab_size
        )
        for name, has_gradient in (("forward", True), ("reference", False)):
            _assert_near(
                f"{name} FLOPs", watch.flops[has_gradient] / passes + head_flops, case["linear_flops"][name]
            )
    else:
        assert watch.sequences == {True: passes * record["layout/micro_batch"]}


def _assert_near(what: str, real: float, ours: float) -> None:
    assert abs(ours / real - 1) < TOLERANCE, f"It has {real:,.0f} {what}, and tcast {ours:,.0f}."


def _trainer(
    record: dict[str, Any], keys: dict[str, Any], model: Any, ref_model: Any
) -> transformers.Trainer:
    keys = keys | {
        "output_dir": "out",
        "max_steps": STEPS,
        "use_cpu": True,
        "report_to": [],
        "save_strategy": "no",
    }
    length, samples = record["seq_len"], STEPS * record["layout/global_batch"]
    words = Tokenizer(models.WordLevel({"end": 0, "a": 1, "b": 2, "c": 3}, "end"))
    words.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer = transformers.PreTrainedTokenizerFast(tokenizer_object=words, eos_token="end", pad_token="end")
    if record["objective"] != "dpo":
        tokens = torch.randint(512, (samples, length)).tolist()
        data = Dataset.from_dict({"input_ids": tokens, "labels": tokens})
        if record["training/loss"] == "chunked":
            return SFTTrainer(model, SFTConfig(**keys), train_dataset=data, processing_class=tokenizer)
        return transformers.Trainer(model, transformers.TrainingArguments(**keys), train_dataset=data)
    pair = {"prompt": "a ", "chosen": "b " * length, "rejected": "c " * length}
    data = Dataset.from_list([pair] * samples)
    return DPOTrainer(model, ref_model, DPOConfig(**keys), train_dataset=data, processing_class=tokenizer)


class _Watch:
    """What the layers do in their forward passes, apart for those with and without gradients."""

    def __init__(self, model: torch.nn.Module, trainer: transformers.Trainer) -> None:
        self.saved_bytes, self.product_dtypes = 0, set[torch.dtype]()
        self.sequences, self.flops = Counter[bool](), Counter[bool]()
        self._saved: dict[int, torch.Tensor] = {}
        self._hooks = torch.autograd.graph.saved_tensors_hooks(self._save, lambda tensor: tensor)
        self._weight_shapes = {tuple(sorted(each.shape)) for each in model.parameters()}
        for each in filter(None, (model, getattr(trainer, "ref_model", None))):
            decoder = next(module for module in each.modules() if hasattr(module, "layers"))
            decoder.rotary_emb.register_forward_hook(self._enter)
            decoder.norm.register_forward_pre_hook(self._leave)
            for module in decoder.layers.modules():
                if isinstance(module, torch.nn.Linear):
                    module.register_forward_hook(self._multiply)

    def _enter(self, _module: Any, inputs: tuple[torch.Tensor, ...], _output: Any) -> None:
        self.sequences[torch.is_grad_enabled()] += len(inputs[0])
        self._hooks.__enter__()

    def _leave(self, *_: Any) -> None:
        self._hooks.__exit__()
        self.saved_bytes += sum(each.untyped_storage().nbytes() for each in self._saved.values())
        self._saved.clear()

    def _save(self, tensor: torch.Tensor) -> torch.Tensor:
        if (
            tuple(sorted(tensor.shape)) not in self._weight_shapes
        ):  # which autocast's copies of weights have too
            self._saved[tensor.untyped_storage().data_ptr()] = tensor
        return tensor

    def _multiply(self, module: torch.nn.Linear, _inputs: Any, output: torch.Tensor) -> None:
        self.product_dtypes.add(output.dtype)
        self.flops[torch.is_grad_enabled()] += 2 * output.numel() * module.in_features
