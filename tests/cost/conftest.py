import pytest

from tensor_cast.cost import Kernels
from tensor_cast.device import DeviceProfile


@pytest.fixture
def round_kernels():
    """A device for hand arithmetic: 10^8 FLOP and 10^6 bytes a microsecond, after its efficiencies."""

    def build(**levels):
        profile = {
            "name": "ROUND",
            "compute": {"matrix_tflops": {"bf16": 200, "fp8": 400}, "vector_tflops": {"fp32": 2}},
            "memory": {"capacity_gib": 1, "bandwidth_gb_s": 1250},
            "efficiency": {"compute": 0.5, "memory": 0.8},
            "launch_us": {"matrix": 5, "vector": 2, "collective": 10},
            "comm_grid": {name: {"latency_us": 1, "efficiency": 1} | level for name, level in levels.items()},
        }
        return Kernels(DeviceProfile.model_validate(profile), "vllm")

    return build
