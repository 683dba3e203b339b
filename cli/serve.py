"""`tcast serve`: the page and the HTTP API."""

import argparse
import os
import re

from tensor_cast.errors import InputError

from .flags import add_listening_arguments, positive_float
from .notes import note, note_slow_scheduler, server_extra
from .parser import command_parser

EXAMPLES = """examples:
  tcast serve
  TCAST_TOKEN=$(openssl rand -hex 16) tcast serve --host 0.0.0.0

  curl localhost:8400/v1/simulate \\
      -d '{"model": "Qwen/Qwen3-32B", "device": "H100", "num_devices": 2}'"""
MOST_JOBS = 64
LEAST_MEMORY_GIB, MOST_MEMORY_GIB = 0.5, 65_536


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = add_listening_arguments(parser, 8400, "beyond loopback it needs TCAST_TOKEN").add_argument
    add("--jobs", type=int, default=4, metavar="N", help="questions that are worked on at once (default: 4)")
    add("--timeout-s", type=positive_float, default=600, metavar="X", help="for one question (default: 600)")
    add(
        "--max-memory-gib",
        type=positive_float,
        default=2,
        metavar="X",
        help="memory that one question may take, on Linux (default: 2)",
    )
    add("--allow-hub", action="store_true", help="let requests fetch configs by hub id, with your HF_TOKEN")


def run(args: argparse.Namespace) -> int:
    with server_extra():
        from tensor_cast.integrations.listening import is_loopback, listen
        from tensor_cast.server.api import application
        from tensor_cast.server.pool import Pool
        from tensor_cast.server.schema import Flag

    token = os.environ.get("TCAST_TOKEN") or None
    if (token or not is_loopback(args.host)) and not re.fullmatch(r"[\w.~-]{16,}", token or "", re.ASCII):
        raise InputError(
            "set TCAST_TOKEN to 16 or more letters and digits; a `host` beyond loopback needs it"
        )
    if not 1 <= args.jobs <= MOST_JOBS:
        raise InputError(f"`jobs` must be from 1 to {MOST_JOBS}, not {args.jobs}")
    if not LEAST_MEMORY_GIB <= args.max_memory_gib <= MOST_MEMORY_GIB:
        raise InputError(
            f"`max_memory_gib` must be from {LEAST_MEMORY_GIB} to {MOST_MEMORY_GIB:,}, "
            f"not {args.max_memory_gib:g}"
        )
    if args.output or args.format != "table":
        raise InputError("the server writes nothing; each request chooses its own format")
    flags = {
        name: {each.dest: Flag(each.help or "", each.nargs == "+") for each in command_parser(name).arguments}
        for name in ("sweep", "simulate", "plan", "train")
    }
    note_slow_scheduler()
    pool = Pool(args.jobs, args.timeout_s, args.max_memory_gib, args.allow_hub)
    list_pool = Pool(1, args.timeout_s, args.max_memory_gib, allows_hub=False)
    app = application(pool, list_pool, flags, token)
    page = "/?token=TCAST_TOKEN" if token else ""
    listen(
        app,
        args.host,
        args.port,
        lambda url: note(f"The page and the API are at {url}{page}"),
        args.duration_s,
    )
    return 0
