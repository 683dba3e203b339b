"""Runs one checker on each of its cases, inside the consumer's environment.

    python judge.py CHECKER CASES_FILE RESULTS_FILE

It writes a list with an entry for each case: null if `check(case)` returned, and otherwise what it raised.
"""

import contextlib
import io
import json
import os
import runpy
import sys
import tempfile
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any
from unittest.mock import patch


def fault_of(check: Callable[[dict[str, Any]], None], case: dict[str, Any]) -> str | None:
    complaints = io.StringIO()
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.chdir(folder),
        contextlib.redirect_stderr(complaints),
        patch.dict(os.environ, case.get("environment", {})),
    ):
        for name, text in case.get("files", {}).items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text(text)
        try:
            check(case)
        except SystemExit:  # which is how argparse refuses, after it has printed why
            return complaints.getvalue()[-500:] or "It exited."
        except Exception:
            return traceback.format_exc(limit=-3)
    return None


def main(checker: str, cases_file: str, faults_file: str) -> None:
    os.environ["HF_HUB_OFFLINE"] = "1"  # a case brings every file that it needs
    os.environ["XDG_CACHE_HOME"] = str(Path(sys.prefix, "cache"))  # what a consumer caches is not the user's
    check = runpy.run_path(checker)["check"]
    cases = json.loads(Path(cases_file).read_text())
    Path(faults_file).write_text(json.dumps([fault_of(check, case) for case in cases]))


if __name__ == "__main__":
    main(*sys.argv[1:])
