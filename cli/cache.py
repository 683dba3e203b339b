"""`tcast cache`: the traced graphs that are kept on disk."""

import argparse

from tensor_cast.graph.cache import cache_folder, stored_files
from tensor_cast.report.labels import printable
from tensor_cast.report.view import counted

from .output import emit

EXAMPLES = """examples:
  tcast cache
  tcast cache --clear

TCAST_CACHE_DIR names another folder. A model whose graph is gone is traced
again on its next run."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--clear", action="store_true", help="delete the graphs, and no other file")


def run(args: argparse.Namespace) -> int:
    files = stored_files()
    size_bytes = sum(file.stat().st_size for file in files)
    if args.clear:
        for file in files:
            file.unlink(missing_ok=True)
    record = {"folder": str(cache_folder()), "graphs": len(files), "bytes": size_bytes, "cleared": args.clear}
    amount = f"{counted(len(files), 'graph')} ({size_bytes / 2**20:,.1f} MiB)"
    text = f"Deleted {amount} from {cache_folder()}" if args.clear else f"{amount} in {cache_folder()}"
    emit([record], args, text=lambda: printable(text))
    return 0
