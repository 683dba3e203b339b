"""Builds the wheel, and runs the main job from it outside the checkout, on the dependencies at hand."""

import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
HOMES = {"tensor_cast": "", "cli": "tensor_cast", "device_profiles": "tensor_cast"}
JOB = ["simulate", "Qwen/Qwen3-0.6B", "--device", "A100", "--num-devices", "8", "--output", "report.html"]


def build(folder: Path) -> Path:
    """From a copy, since setuptools packs whatever an earlier build left behind."""
    source = folder / "source"
    for name in HOMES:
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    wanted = {
        Path(home, path.relative_to(source)).as_posix()
        for name, home in HOMES.items()
        for path in (source / name).rglob("*.*")
    }
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    pip("wheel", "--wheel-dir", folder, source)
    shutil.rmtree(source)
    (wheel,) = folder.glob("*.whl")
    packed = {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name}
    if packed != wanted:
        sys.exit(f"The wheel lacks {sorted(wanted - packed)} and should not have {sorted(packed - wanted)}")
    return wheel


def run_job(wheel: Path, folder: Path) -> None:
    site = folder / "site"
    pip("install", "--no-compile", "--target", site, wheel)
    dependencies = [path for path in sys.path if path.endswith("-packages")]
    settings = {"PYTHONPATH": os.pathsep.join([str(site), *dependencies]), "TCAST_CACHE_DIR": "graphs"}
    # -S skips the hook of an editable install, which would supply whatever the wheel lacks.
    command = [sys.executable, "-S", site / "bin" / "tcast", *JOB]
    subprocess.run(command, cwd=folder, env=os.environ | settings, check=True)
    if "fits on 8 × A100" not in (folder / "report.html").read_text("utf-8"):
        sys.exit("The report has no answer")


def pip(verb: str, *arguments: str | Path) -> None:
    subprocess.run([sys.executable, "-m", "pip", verb, "--quiet", "--no-deps", *arguments], check=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        run_job(build(Path(scratch)), Path(scratch))
