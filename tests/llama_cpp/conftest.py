import os
import shutil
import sys
from pathlib import Path

import pytest

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"


@pytest.fixture(scope="session")
def benchmarks():
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(BENCHMARKS)
        yield __import__


@pytest.fixture(scope="session")
def random_gguf(benchmarks):
    return benchmarks("random_gguf")


@pytest.fixture(scope="session")
def models(random_gguf, tmp_path_factory):
    """Two small files in 16 bits, by name."""
    folder = tmp_path_factory.mktemp("gguf")
    sizes = {
        "dense": random_gguf.Sizes("llama", 8, 256, 8, 2, 64, 768, 4096),
        "experts": random_gguf.Sizes("qwen3moe", 4, 256, 4, 2, 64, 256, 2048, experts=6, top_k=2),
    }
    return {name: random_gguf.write(folder / f"{name}.gguf", each) for name, each in sizes.items()}


@pytest.fixture(scope="session")
def llama_cpp():
    """Puts the programs of llama.cpp on the PATH."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", f"{os.environ['PATH']}{os.pathsep}{Path(sys.prefix, 'llama.cpp/bin')}")
        if not shutil.which("llama-server"):
            pytest.skip("llama.cpp is not installed; `make test` installs it where micromamba is")
        yield


@pytest.fixture(scope="session")
def cpu(tmp_path_factory):
    path = tmp_path_factory.mktemp("device") / "cpu.yaml"
    path.write_text(
        "architecture: cpu\nhost: {is_unified: true}\n"
        "compute: {matrix_tflops: {fp32: 0.1}, vector_tflops: {fp32: 0.1}}\n"
        "memory: {capacity_gib: 16, bandwidth_gb_s: 20}\n"
    )
    return str(path)
