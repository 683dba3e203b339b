"""`tcast models`: the models that run offline and without a token."""

import argparse

from tensor_cast.errors import InputError
from tensor_cast.files.records import Record
from tensor_cast.models import catalogue
from tensor_cast.models.quantization import read_quantization
from tensor_cast.models.source import find_model

from .output import emit
from .screen import paragraph, table

EXAMPLES = """examples:
  tcast models
  tcast models qwen3"""
_COLUMNS = ("model", "layers", "experts", "weights")
_EXPERT_KEYS = ("n_routed_experts", "num_local_experts", "num_experts")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "search", nargs="?", default="", metavar="TEXT", help="list only the names that contain this"
    )


def run(args: argparse.Namespace) -> int:
    records = [_record(name) for name in catalogue.names() if args.search.lower() in name.lower()]
    if not records:
        raise InputError(f"no built-in model has {args.search!r} in its name; `tcast models` lists them all")
    others = "Any other model works by its hub id, or from a folder with its config.json."
    emit(records, args, text=lambda: f"{table(records, _COLUMNS)}\n\n{paragraph(others)}")
    return 0


def _record(name: str) -> Record:
    source = find_model(name)
    if source.components:
        return {"model": name, "model_type": source.config["_class_name"], "weights": "bf16"}
    config = source.text_config
    return {
        "model": name,
        "model_type": source.config["model_type"],
        "layers": config.get("num_hidden_layers") or len(config.get("layers_block_type", ())) or None,
        "hidden_size": config.get("hidden_size"),
        "experts": next((config[key] for key in _EXPERT_KEYS if key in config), None),
        "max_context": config.get("max_position_embeddings"),
        "weights": read_quantization(source).name,
    }
