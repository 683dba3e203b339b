"""Builds the wheel with a C compiler and without, and runs the main job from each outside the checkout."""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

ROOT = Path(__file__).resolve().parents[1]
HOMES = {"tensor_cast": "", "cli": "tensor_cast", "device_profiles": "tensor_cast"}
JOB = ["simulate", "Qwen/Qwen3-0.6B", "--device", "A100", "--num-devices", "8", "--request-rate", "90"]


def build(folder: Path, has_compiler: bool) -> Path:
    """From a copy, since setuptools packs whatever an earlier build left behind."""
    source = folder / "source"
    for name in HOMES:
        shutil.copytree(
            ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__", ".*", "*.so")
        )
    wanted = {
        Path(home, path.relative_to(source)).as_posix()
        for name, home in HOMES.items()
        for path in (source / name).rglob("*.*")
    }
    for name in ("pyproject.toml", "setup.py", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    pip("wheel", "--wheel-dir", folder, source, settings={} if has_compiler else {"CC": "false"})
    shutil.rmtree(source)
    (wheel,) = folder.glob("*.whl")
    packed = {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name}
    compiled = {name for name in packed if name.endswith(".so")}
    if bool(compiled) != has_compiler:
        sys.exit(
            f"The wheel has {len(compiled)} compiled modules, with{'' if has_compiler else 'out'} a compiler"
        )
    packed -= compiled
    if packed != wanted:
        sys.exit(f"The wheel lacks {sorted(wanted - packed)} and should not have {sorted(packed - wanted)}")
    return wheel


def run_job(wheel: Path, folder: Path) -> bytes:
    site = folder / "site"
    pip("install", "--no-compile", "--target", site, wheel)
    dependencies = [path for path in sys.path if path.endswith("-packages")]
    settings = {"PYTHONPATH": os.pathsep.join([str(site), *dependencies]), "TCAST_CACHE_DIR": "../graphs"}
    # -S skips the hook of an editable install, which would supply whatever the wheel lacks.
    command = [sys.executable, "-S", site / "bin" / "tcast", *JOB]
    for name in ("report.html", "result.json"):
        subprocess.run([*command, "--output", name], cwd=folder, env=os.environ | settings, check=True)
    if "fits on 8 × A100" not in (folder / "report.html").read_text("utf-8"):
        sys.exit("The report has no answer")
    check_server([*command[:3], "serve", "--port", "0"], folder, os.environ | settings)
    return (folder / "result.json").read_bytes()


def check_server(command: list[str | Path], folder: Path, env: dict[str, str]) -> None:
    with subprocess.Popen(command, cwd=folder, env=env, stderr=subprocess.PIPE, text=True) as server:
        try:
            url = next(line for line in server.stderr or () if "http://" in line).split()[-1]
            values = {"model": JOB[1], "device": "A100", "num_devices": "8"}
            body = json.dumps({"screen": "fit", "values": values}).encode()
            get = build_opener(ProxyHandler({})).open
            if (
                b"BSD-3-Clause" not in get(f"{url}/lit-html.js").read()
                or b"fits on" not in get(f"{url}/page/answer", body).read()
            ):
                sys.exit("The server has no page, or no answer")
        finally:
            server.send_signal(signal.SIGINT)


def pip(verb: str, *arguments: str | Path, settings: dict[str, str] | None = None) -> None:
    command = [sys.executable, "-m", "pip", verb, "--quiet", "--no-deps", *arguments]
    subprocess.run(command, env=os.environ | (settings or {}), check=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        results = set()
        for has_compiler in (bool(shutil.which("cc")), False):
            folder = Path(tempfile.mkdtemp(dir=scratch))
            results.add(run_job(build(folder, has_compiler), folder))
        if len(results) > 1:
            sys.exit("The compiled scheduler and the plain one give different results")
