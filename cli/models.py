"""`tcast models`: the models that run offline and without a token."""

import argparse

from tensor_cast.errors import InputError
from tensor_cast.report.model_list import models

from .output import emit
from .screen import paragraph, table

EXAMPLES = """examples:
  tcast models
  tcast models qwen3"""
_COLUMNS = ("model", "layers", "experts", "weights")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "search", nargs="?", default="", metavar="TEXT", help="list only the names that contain this"
    )


def run(args: argparse.Namespace) -> int:
    records = models(args.search)
    if not records:
        raise InputError(f"no built-in model has {args.search!r} in its name; `tcast models` lists them all")
    others = "Any other model works by its hub id, or from a folder with its config.json."
    emit(records, args, text=lambda: f"{table(records, _COLUMNS)}\n\n{paragraph(others)}")
    return 0
