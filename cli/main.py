"""The `tcast` command: runs a subcommand, and turns every ending into an exit code."""

import atexit
import gc
import io
import logging
import os
import signal
import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from tensor_cast.errors import InputError
from tensor_cast.report.labels import printable

from .parser import LISTED, guess, main_parser

BAD_INPUT, BUG, INTERRUPTED, CLOSED_PIPE, TERMINATED = 2, 70, 130, 141, 143
OBJECTS_BETWEEN_COLLECTIONS = 200_000
"""A short command makes about half as many, and so never collects garbage."""


class _Terminated(KeyboardInterrupt):
    """SIGTERM unwinds a command as Ctrl-C does, which stops its processes and keeps its finished rows."""


def main(argv: Sequence[str] | None = None) -> int:
    if argv is None:
        _tune_process()
        signal.signal(signal.SIGTERM, _terminate)
    words = list(sys.argv[1:] if argv is None else argv)
    try:
        with _standard_streams():
            return _run_command(words) if words and words[0] in LISTED else _run_without_command(words)
    except InputError as error:
        return _refuse(str(error))
    except _Terminated:
        return TERMINATED
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        return CLOSED_PIPE
    except OSError as error:
        return _refuse(": ".join(str(part) for part in (error.filename, error.strerror or error) if part))
    except ModuleNotFoundError as error:
        return _refuse(f"this needs the package {error.name}, which is not installed")
    except MemoryError:
        return _refuse("out of memory; split the input, or allow the process more")
    except Exception:
        traceback.print_exc()
        return BUG  # Python's own 1 would say that nothing fits
    finally:
        _abandon_unwritten()


def _terminate(*_: object) -> None:
    raise _Terminated


def _tune_process() -> None:
    """Of a short command, collecting garbage and starting NumPy's threads would take a third."""
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")  # or it reads every package's metadata


def _run_without_command(words: list[str]) -> int:
    parser = main_parser()
    if words and not words[0].startswith("-"):
        parser.error(f"unknown command {words[0]!r}{guess(words[0], list(LISTED))}")
    args, unknown = parser.parse_known_args(words)
    if unknown:
        parser.error(f"unknown argument {unknown[0]!r}{guess(unknown[0], parser.flags)}")
    if args.version:
        from importlib.metadata import version

        print(f"tcast {version('tensor-cast')}")
    elif args.completion:
        from .completion import completion_script

        print(completion_script(args.completion))
    else:
        parser.print_help()
    return 0


def _run_command(words: list[str]) -> int:
    from .arguments import CommandArguments

    arguments = CommandArguments(words[0])
    try:
        parsed, unknown = arguments.parse(words[1:])
        if parsed.help is not None:
            from .help import help_text

            print(help_text(arguments, " ".join(parsed.help)))
            return 0
        request, options = arguments.checked(vars(parsed), unknown)

        from .asking import answer_in_shell

        with _logging(options.log_level):
            return answer_in_shell(arguments, request, options, words)
    except InputError as error:
        raise InputError(arguments.spelled(str(error))) from None


@contextmanager
def _logging(level: str) -> Iterator[None]:
    logger, handler = logging.getLogger("tensor_cast"), logging.StreamHandler()
    handler.setFormatter(logging.Formatter("[%(levelname)s] [%(name)s] %(message)s"))
    logger.addHandler(handler)
    logger.setLevel(level.upper())
    try:
        yield
    finally:
        logger.removeHandler(handler)
        logger.setLevel(logging.NOTSET)


@contextmanager
def _standard_streams() -> Iterator[None]:
    """Makes them take any character, and fail here if they are going to."""
    if sys.stderr is None:
        sys.stderr = io.StringIO()  # `print` would fall back on standard output
    if sys.stdout is None:
        raise InputError("standard output is closed; send it to a file or to /dev/null")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        yield
    finally:
        sys.stdout.flush()


def _refuse(message: str) -> int:
    with suppress(OSError):
        print(f"tcast: error: {printable(message)}", file=sys.stderr)
    return BAD_INPUT


def _abandon_unwritten() -> None:
    """Python flushes again as it exits, and would complain again."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


if __name__ == "__main__":
    sys.exit(main())
