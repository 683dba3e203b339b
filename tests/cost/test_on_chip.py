from itertools import pairwise

import numpy as np
import pytest

import tensor_cast as tc
from tensor_cast.cost import Kernels
from tensor_cast.cost.on_chip import tile_flops_per_byte
from tensor_cast.device import DeviceProfile
from tensor_cast.formats import WeightFormat

MIB = 2**20


def chip(tflops=100, **memory):
    """Its times are the datasheet's, and a GB takes a millisecond."""
    profile = {
        "made_up": True,
        "compute": {"matrix_tflops": {"bf16": tflops}, "units": 8},
        "memory": {"capacity_gib": 80, "bandwidth_gb_s": 1000, **memory},
        "efficiency": {"compute": 1, "memory": 1},
    }
    return Kernels(DeviceProfile.model_validate(profile), "vllm")


def test_activations_that_fit_move_at_the_speed_of_the_chip_and_a_table_does_not():
    kernels = chip(cache_mib=64, cache_bandwidth_gb_s=5000)
    times = [kernels.elementwise("bf16")(size * MIB, 0).time_us / (size * MIB / 1e6) for size in (8, 64, 512)]
    assert times == pytest.approx([1 / 5, (1 + 1 / 5) / 2, 1], rel=1e-3)
    assert kernels.elementwise("bf16", is_cold=True)(8e6, 0).time_us == pytest.approx(8)


def test_a_product_keeps_its_activations_and_streams_its_weights():
    cost = chip(1e5, cache_mib=200, cache_bandwidth_gb_s=5000).gemm(1000, 1000, WeightFormat("bf16"), "bf16")
    assert cost(1000).time_us == pytest.approx(2 + 4 / 5, rel=1e-3)


@pytest.mark.parametrize(("cache_mib", "side"), [(0, 512), (3, 1024), (15, 2048)])
def test_small_tiles_have_a_product_read_its_operands_again(cache_mib, side):
    """Eight units hold 512 × 512 sums, and each MiB as many again."""
    size = 16384
    cost = chip(4000, cache_mib=cache_mib).gemm(size, size, WeightFormat("bf16"), "bf16")(size)
    assert cost.time_us == pytest.approx(2 * (size / side) * 2 * size**2 / 1e6)
    assert cost.memory_us > cost.compute_us


def test_tiles_bind_no_product_on_a_built_in_device_and_so_no_row_of_a_kernel_table():
    for device in DeviceProfile.all_device_profiles.values():
        for name, tflops in device.compute.matrix_tflops:
            if tflops and device.memory.cache_mib:
                assert tile_flops_per_byte(device, name) > 1e3 * tflops / device.memory.bandwidth_gb_s


@pytest.mark.parametrize("batch", [{"batch_size": 8, "context_len": 2000}, {"query_len": 2048}])
def test_each_larger_cache_helps_and_none_by_a_jump(batch):
    def time_ms(cache_mib):
        changes = {"memory/cache_mib": float(cache_mib), "memory/bandwidth_gb_s": 500}
        return tc.step("Qwen/Qwen3-8B", device="H100", set=changes, **batch).time_ms

    times = [time_ms(size) for size in np.geomspace(4, 4096, 6)]
    assert all(later < earlier for earlier, later in pairwise(times))
    for edge in (256, 1024):
        assert time_ms(edge - 1) == pytest.approx(time_ms(edge + 1), rel=1e-3)
