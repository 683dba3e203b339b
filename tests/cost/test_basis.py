import pytest

from tensor_cast.batch import Sequences
from tensor_cast.cost import AttentionShape, ExpertsShape, Kernels
from tensor_cast.device import DeviceProfile
from tensor_cast.device.registry import load_device
from tensor_cast.errors import InputError
from tensor_cast.formats import WEIGHT_FORMATS

BF16, FP8 = WEIGHT_FORMATS["bf16"], WEIGHT_FORMATS["fp8"]


def kernels_of(name, engine="vllm", **overrides):
    return Kernels(load_device(name, overrides), engine)


def gemm_us(kernels, m, weight=BF16, dtype="bf16"):
    return kernels.gemm(16384, 16384, weight, dtype)(m).time_us


@pytest.mark.parametrize(
    ("name", "kind", "detail"),
    [
        ("H200", "measured", "on H100 and H200"),
        ("H20", "relative", "on H100"),
        ("GAUDI3", "datasheet", "other GPUs, all NVIDIA's"),
    ],
)
def test_basis_names_where_the_parameters_come_from(name, kind, detail):
    kernels = kernels_of(name)
    gemm_us(kernels, 1)
    assert kernels.basis.kind == kind
    assert detail in kernels.basis.detail
    assert kernels.basis.median_error_pct > 0


def test_only_a_near_twin_quotes_the_error_measured_between_twins():
    errors = {name: kernels_of(name).basis.median_error_pct for name in ("H800", "H20", "GAUDI3")}
    assert errors["H800"] < errors["H20"] == errors["GAUDI3"]
    assert kernels_of("H100", **{"memory/bandwidth_gb_s": 9000}).basis.median_error_pct == errors["H20"]


def test_stated_efficiencies_claim_no_measured_error():
    assert kernels_of("ATLAS_800_A2_376T_64G").basis.median_error_pct is None


def test_a_format_that_was_not_measured_here_is_not_called_measured():
    kernels = kernels_of("H100")
    gemm_us(kernels, 1)
    gemm_us(kernels, 1, WEIGHT_FORMATS["int4"])
    assert kernels.basis.kind != "measured"


def test_extending_a_measured_device_borrows_its_fits(tmp_path):
    (tmp_path / "mine.yaml").write_text("extends: H200\npower_w: 600")
    kernels = kernels_of(str(tmp_path / "mine.yaml"))
    assert gemm_us(kernels, 64) == gemm_us(kernels_of("H200"), 64)
    assert kernels.basis[:2] == ("relative", "kernels measured on H100 and H200")


def test_efficiencies_in_a_profile_prevail_over_what_it_extends(tmp_path):
    (tmp_path / "mine.yaml").write_text("extends: H200\nefficiency: {compute: 0.5, memory: 0.5}")
    assert gemm_us(kernels_of(str(tmp_path / "mine.yaml")), 16384) == pytest.approx(2 * 16384**3 / 494.7e6)


def test_a_what_if_moves_a_calibrated_device_and_says_so():
    plain, faster = kernels_of("H100"), kernels_of("H100", **{"memory/bandwidth_gb_s": 6700})
    assert gemm_us(faster, 1) / gemm_us(plain, 1) == pytest.approx(0.5, abs=0.03)
    assert gemm_us(faster, 16384) / gemm_us(plain, 16384) == pytest.approx(1, abs=0.05)
    assert faster.basis.kind == "relative"
    assert "memory/bandwidth_gb_s" in faster.basis.detail


def test_set_efficiencies_and_launch_costs_prevail_over_measurements():
    flat = kernels_of("H100", **{"efficiency/compute": 0.5, "efficiency/memory": 0.5, "launch_us/matrix": 7})
    assert gemm_us(flat, 16384) == pytest.approx(7 + 2 * 16384**3 / (989.4e6 * 0.5))
    assert gemm_us(kernels_of("H100", **{"launch_us/matrix": 1000}), 1) > 1000


def test_fp8_on_a100_runs_weight_only_and_says_so():
    kernels = kernels_of("A100")
    assert gemm_us(kernels, 1, FP8) < 0.65 * gemm_us(kernels, 1)
    assert gemm_us(kernels, 8192, FP8) > 2 * 8192 * 16384**2 / 312e6
    assert kernels.notes == [
        "A100 has no fp8 arithmetic, so fp8 weights run weight-only, with bf16 arithmetic"
    ]


def test_a_missing_rate_is_told_or_refused():
    t4 = kernels_of("T4")
    gemm_us(t4, 1)
    assert t4.notes == ["T4 has no bf16 rate, so bf16 runs as fp16"]
    with pytest.raises(InputError, match="TPU_V5E has no fp32 rate"):
        gemm_us(kernels_of("TPU_V5E"), 1, WEIGHT_FORMATS["fp32"], "fp32")


def test_benchmark_terms_stay_out_of_a_forward_pass():
    fit = {"floor_us": 3, "replay_us": 50, "dispatch_us": 90, "cache_speedup": 8, "unskipped_share": 1}
    kernels = kernels_of("MI300X", **{"calibration/attention_decode/bf16.vllm": fit})
    cost = kernels.attention_decode(AttentionShape(64, 1, 128, 128, window=1000))([Sequences(10, 1, 10**6)])
    assert cost.time_us == pytest.approx(3 + 10 * (1000 + 64) * 512 / 5.3e6)


def test_the_faulty_fp8_experts_series_prices_no_model():
    shape = ExpertsShape(4096, 7168, 8, 2, 1, True, FP8)
    vllm, trtllm = (kernels_of("H100", engine).experts(shape)(256).time_us for engine in ("vllm", "trtllm"))
    assert vllm < 1.5 * trtllm


def test_expert_parallelism_picks_the_kernel_that_was_timed_under_it():
    fits = {
        "bf16.vllm.a": {"floor_us": 100, "rows": 50},
        "bf16.vllm.b": {"floor_us": 900, "rows": 99, "ep_rows": 99},
    }
    kernels = kernels_of("MI300X", **{"calibration/moe": fits})
    times = [kernels.experts(ExpertsShape(8, 8, 8, 2, ep, True, BF16))(1).time_us for ep in (1, 2)]
    assert times == pytest.approx([100, 900], abs=0.1)


def test_a_saved_copy_of_a_measured_device_keeps_its_kernels(tmp_path):
    copy = tmp_path / "copy.yaml"
    copy.write_text(load_device("H100").model_dump_json(exclude={"calibration"}, exclude_unset=True))
    kernels = kernels_of(str(copy))
    assert gemm_us(kernels, 64) == gemm_us(kernels_of("H100"), 64)
    assert kernels.basis.kind == "measured"


def test_an_engine_that_quantises_upstream_makes_no_pass_over_the_input():
    """A narrow product does little arithmetic, and quantising reads its 128 MiB of input once more."""
    fused, apart = (
        kernels_of("H100", engine).gemm(128, 8192, FP8, "bf16")(8192) for engine in ("trtllm", "vllm")
    )
    assert fused.time_us < apart.time_us - 2**27 / 3350e3


@pytest.mark.parametrize(
    "name", [name for name in DeviceProfile.all_device_profiles if name != "TEST_DEVICE"]
)
def test_no_fit_strays_far_from_the_datasheet_where_its_timings_end(name):
    device, kernels = load_device(name), kernels_of(name)
    tflops = device.compute.matrix_tflops.bf16 or device.compute.matrix_tflops.fp16
    assert 0.4 < 2 * 8192 * 16384**2 / gemm_us(kernels, 8192) / (tflops * 1e6) <= 1
    assert 0.4 < 2 * 16384**2 / gemm_us(kernels, 1) / (device.memory.bandwidth_gb_s * 1e3) <= 1
