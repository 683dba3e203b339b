import csv
import importlib.metadata
import json
import math

import diffusers
import pytest
import torch
from torch.utils.flop_counter import FlopCounterMode

import tensor_cast as tc
from tensor_cast.capture import load_model, stored
from tensor_cast.cli.main import main

FLUX, WAN = "black-forest-labs/FLUX.1-dev", "Wan-AI/Wan2.2-T2V-A14B-Diffusers"
SMALL_FLUX = {
    "num_layers": 2,
    "num_single_layers": 3,
    "num_attention_heads": 4,
    "attention_head_dim": 16,
    "axes_dims_rope": [4, 6, 6],
    "joint_attention_dim": 32,
    "pooled_projection_dim": 24,
}
SMALL_WAN = {
    "num_layers": 2,
    "num_attention_heads": 8,
    "attention_head_dim": 12,
    "ffn_dim": 64,
    "text_dim": 32,
}
SMALL_UNET = {
    "block_out_channels": [32, 64],
    "down_block_types": ["DownBlock2D", "CrossAttnDownBlock2D"],
    "up_block_types": ["CrossAttnUpBlock2D", "UpBlock2D"],
    "layers_per_block": 1,
    "cross_attention_dim": 32,
    "addition_embed_type": "text_time",
    "addition_time_embed_dim": 8,
    "projection_class_embeddings_input_dim": 64,
}
SMALL_VAE = {
    "block_out_channels": [32] * 4,
    "down_block_types": ["DownEncoderBlock2D"] * 4,
    "up_block_types": ["UpDecoderBlock2D"] * 4,
    "latent_channels": 16,
}


@pytest.fixture
def write_pipeline(tmp_path):
    def write(pipeline, **components):
        index = {"_class_name": pipeline, "text_encoder": ["transformers", "CLIPTextModel"]}
        for name, (class_name, config) in components.items():
            index[name] = ["diffusers", class_name]
            (tmp_path / name).mkdir()
            (tmp_path / name / "config.json").write_text(json.dumps(config))
        (tmp_path / "model_index.json").write_text(json.dumps(index))
        return str(tmp_path)

    return write


@pytest.fixture
def flux(write_pipeline):
    return write_pipeline(
        "FluxPipeline", transformer=("FluxTransformer2DModel", SMALL_FLUX), vae=("AutoencoderKL", SMALL_VAE)
    )


@pytest.fixture
def wan(write_pipeline):
    return write_pipeline("WanPipeline", transformer=("WanTransformer3DModel", SMALL_WAN))


def operators(result, phase):
    return next(each for each in result.passes if each.name == phase).operators


def flops(result, phase, categories=("linear", "attention")):
    return sum(op.count * op.flops for op in operators(result, phase) if op.category in categories)


def counted(run):
    """On the meta device torch expands attention into products, which its counter sees."""
    with torch.device("meta"), torch.no_grad(), FlopCounterMode(display=False) as counter:
        run()
    return counter.get_total_flops()


def test_flux_and_its_vae_do_the_arithmetic_that_torch_counts(flux):
    result = tc.simulate(flux, device="H100", height=96, width=160, input_len=20, batch_size=2)

    def denoise():
        diffusers.FluxTransformer2DModel(**SMALL_FLUX)(
            torch.empty(2, 60, 64),
            torch.empty(2, 20, 32),
            torch.empty(2, 24),
            torch.empty(2),
            torch.empty(60, 3),
            torch.empty(20, 3),
        )

    assert flops(result, "transformer") == pytest.approx(counted(denoise))
    assert flops(result, "vae") == pytest.approx(
        counted(lambda: diffusers.AutoencoderKL(**SMALL_VAE).decode(torch.empty(1, 16, 12, 20)))
    )


def test_a_video_transformer_does_the_arithmetic_that_torch_counts(wan):
    result = tc.simulate(wan, device="H100", height=64, width=96, frames=9, input_len=20)
    inputs = (
        torch.empty(1, 16, 3, 8, 12, device="meta"),
        torch.empty(1, device="meta"),
        torch.empty(1, 20, 32, device="meta"),
    )
    assert flops(result, "transformer") == pytest.approx(
        counted(lambda: diffusers.WanTransformer3DModel(**SMALL_WAN)(*inputs))
    )


def test_a_unet_does_the_arithmetic_that_torch_counts_on_a_batch_doubled_for_guidance(write_pipeline):
    folder = write_pipeline("StableDiffusionXLPipeline", unet=("UNet2DConditionModel", SMALL_UNET))

    def denoise():
        extras = {"text_embeds": torch.empty(2, 16), "time_ids": torch.empty(2, 6)}
        diffusers.UNet2DConditionModel(**SMALL_UNET)(
            torch.empty(2, 4, 12, 20), torch.empty(2), torch.empty(2, 77, 32), added_cond_kwargs=extras
        )

    assert flops(tc.simulate(folder, device="H100", height=96, width=160), "unet") == pytest.approx(
        counted(denoise)
    )
    with pytest.raises(tc.InputError, match="UNet"):
        tc.simulate(folder, device="H100", num_devices=2, ulysses=2)


@pytest.mark.exhaustive
def test_published_pipelines_have_their_parameter_counts(reference_data):
    rows = csv.DictReader((reference_data / "models" / "index.csv").read_text().splitlines())
    pipelines = [row for row in rows if row["traits"] == "diffusion"]
    assert len(pipelines) == 8
    for row in pipelines:
        record = tc.simulate(row["model_id"], device="B200").to_record()
        assert (record["status"], record["parameters/total"]) == ("ok", int(row["total_params"]))
        assert "unknown" not in record["message"]


def test_a_missing_component_is_named(flux):
    assert "no config for text_encoder" in tc.simulate(flux, device="H100").message


def test_a_vendor_without_measured_runs_is_a_warning(flux):
    assert "No pipeline was measured" in tc.simulate(flux, device="MI300X").message


def test_time_is_the_sum_of_the_components_and_linear_in_steps(flux):
    ten, fifty = (
        tc.simulate(flux, device="H100", steps=steps, num_devices=2, ulysses=1, price_per_hour=3).to_record()
        for steps in (10, 50)
    )
    assert fifty["denoiser/time_s"] == pytest.approx(5 * ten["denoiser/time_s"])
    assert fifty["latency/e2e_s"] == pytest.approx(
        50 * fifty["step/denoise_ms"] / 1e3 + fifty["vae/time_s"] + fifty["output/time_s"]
    )
    assert fifty["throughput/outputs_per_hour"] == pytest.approx(2 * 3600 / fifty["latency/e2e_s"])
    assert fifty["cost/per_output"] == pytest.approx(3 * fifty["latency/e2e_s"] / 3600)


@pytest.mark.parametrize(("ulysses", "ring"), [(8, 1), (1, 8), (2, 4)])
def test_no_token_of_a_shared_sequence_is_dropped(wan, ulysses, ring):
    tokens = 21 * 30 * 52
    result = tc.simulate(wan, device="H100", num_devices=8, ulysses=ulysses, ring=ring)
    attending = [
        op
        for op in operators(result, "transformer")
        if op.category == "attention" and "×512," not in op.shape
    ]
    assert tokens == 32_760
    assert 8 * sum(op.count * op.flops for op in attending) == pytest.approx(2 * 4 * tokens**2 * 96)


def test_a_sequence_that_does_not_divide_is_padded(wan):
    result = tc.simulate(wan, device="H100", num_devices=4, height=48, width=48, frames=1)
    assert any(
        op.shape.startswith(f"1 × {4 * math.ceil(9 / 4)}×12,") for op in operators(result, "transformer")
    )


def test_ring_transfers_hide_behind_attention_and_all_to_alls_do_not(wan):
    ring, ulysses = (
        tc.simulate(wan, device="H100", num_devices=4, **{name: 4, other: 1}).to_record()
        for name, other in (("ring", "ulysses"), ("ulysses", "ring"))
    )
    assert ring["communication/denoise_hidden_ms"] > 0 == ulysses["communication/denoise_hidden_ms"]


def test_guidance_doubles_the_passes_unless_it_runs_in_parallel(wan):
    def denoise_s(**fields):
        return tc.simulate(wan, device="H100", engine="compiled", **fields).to_record()["denoiser/time_s"]

    assert denoise_s() == pytest.approx(2 * denoise_s(cfg=False))
    assert denoise_s(cfg=False) < denoise_s(cfg_parallel=True, num_devices=2) < 0.6 * denoise_s()


def test_cached_blocks_run_once_an_interval_and_take_memory(flux):
    result = tc.simulate(
        flux,
        device="H100",
        steps=20,
        cache_step_range=" 4 , 13 ",
        cache_step_interval=3,
        cache_block_range=(2, 4),
    )
    # Of steps 4 to 13, those at 4, 7, 10 and 13 run in full. The others skip the three single blocks.
    assert (result.phases["transformer"].runs, result.phases["transformer cached"].runs) == (14, 6)
    attention = (flops(result, phase, ["attention"]) for phase in ("transformer cached", "transformer"))
    assert next(attention) / next(attention) == pytest.approx(2 / 5)
    assert result.to_record()["memory/step_cache_gib"] * 2**30 == (4096 + 512) * 64 * 2


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--height", "1000"], "--height 1000; the nearest it can: 992 or 1008"),
        (["--input-len", "5000"], "at most 512 prompt tokens"),
        (["--frames", "80"], "77 or 81"),
        (["--cache-step-range", "5,2", "--cache-step-interval", "2"], "--cache-step-range must be START,END"),
        (["--cache-step-range", "1.5,3", "--cache-step-interval", "2"], "not '1.5,3'"),
        (
            ["--cache-step-range", "0,50", "--cache-step-interval", "2"],
            "--cache-step-range 0,50 goes past the 50 steps",
        ),
        (
            ["--cache-step-range", "0,9", "--cache-step-interval", "2", "--cache-block-range", "0,2"],
            "--cache-block-range 0,2 goes past the 2",
        ),
        (["--cache-step-range", "0,9"], "go together"),
        (["--num-devices", "3", "--ulysses", "3"], "does not divide the 8 heads"),
        (["--num-devices", "3", "--cfg-parallel"], "does not divide --num-devices 3"),
        (["--tp", "2", "--num-devices", "2"], "--tp would have no effect"),
        (["--engine", "vllm"], "eager or compiled"),
    ],
)
def test_a_request_that_cannot_be_made_is_refused(wan, capsys, flags, message):
    assert main(["simulate", wan, *flags]) == 2
    assert message in capsys.readouterr().err


def test_diffusion_fields_are_refused_for_a_language_model():
    with pytest.raises(tc.InputError, match=r"`steps` .* is for diffusion"):
        tc.simulate("Qwen/Qwen3-0.6B", steps=50)


def test_without_diffusers_the_error_says_how_to_install_it(wan, monkeypatch):
    def version(name):
        if name == "diffusers":
            raise importlib.metadata.PackageNotFoundError(name)
        return "1"

    monkeypatch.setattr(importlib.metadata, "version", version)
    monkeypatch.setattr(stored, "_version", stored._version.__wrapped__)
    with pytest.raises(tc.InputError, match=r'pip install "tensor-cast\[diffusion\]"'):
        load_model(wan)


def test_a_pipeline_that_does_not_fit_says_what_would(capsys):
    assert main(["simulate", FLUX, "--device", "RTX_4090"]) == 1
    assert "It would fit with fp8 weights" in " ".join(capsys.readouterr().out.split())


def test_reports_and_the_chrome_trace_cover_every_component(tmp_path, capsys):
    trace, page = tmp_path / "trace.json", tmp_path / "report.html"
    flags = ["simulate", FLUX, "--device", "H100", "--num-devices", "2", "--ring", "2"]
    assert main([*flags, "--chrome-trace", str(trace)]) == main([*flags, "--output", str(page)]) == 0
    for text in (capsys.readouterr().out, page.read_text()):
        assert all(word in text for word in ("Text encoder", "Denoiser", "VAE"))
    events = json.loads(trace.read_text())["traceEvents"]
    assert {event["cat"] for event in events if event["ph"] == "X"} == {"compute", "communication"}


def test_a_sweep_mixes_pipelines_and_language_models_and_runs_again_from_its_records():
    records = tc.sweep([{"model": FLUX, "steps": 4}, {"model": "Qwen/Qwen3-0.6B"}], device="H100")
    assert [record["status"] for record in records] == ["ok", "ok"]
    assert [r["latency/e2e_s"] for r in tc.sweep(records)] == [r["latency/e2e_s"] for r in records]


def test_a_plan_meets_its_limit_and_no_layout_beats_it():
    fields = {"device": "H100", "num_devices": 8, "price_per_hour": 2, "engine": "compiled"}
    plans = tc.plan(FLUX, max_e2e_s=2, **fields)
    tried = [
        tc.simulate(FLUX, ulysses=ulysses, ring=ring, batch_size=batch, **fields).to_record()
        for ulysses in (1, 2, 4, 8)
        for ring in (1, 2, 4, 8)
        for batch in (1, 2, 3)
        if ulysses * ring <= 8
    ]
    assert all(plan["latency/e2e_s"] < 2 for plan in plans)
    assert plans[0]["cost/per_output"] == min(r["cost/per_output"] for r in tried if r["latency/e2e_s"] < 2)
    assert tc.simulate(tc.Scenario.from_record(plans[0])).to_record().items() <= plans[0].items()
    assert tc.plan(FLUX, max_e2e_s=0.1, **fields).nearest_miss["plan/binds"] == "e2e_s"


def test_a_plan_for_a_rate_finds_the_fewest_devices():
    (best, *_) = tc.plan(FLUX, device="H100", request_rate=2, batch_size=1, confidence=0.5)
    assert "leaves out queueing" in best["message"]
    assert best["num_devices"] == math.ceil(2 * tc.simulate(FLUX, device="H100").to_record()["latency/e2e_s"])


@pytest.mark.exhaustive
def test_validate_scores_published_runs(reference_data, capsys):
    assert main(["validate", str(reference_data / "serving" / "diffusion.csv"), "--format", "json"]) == 0
    rows = json.loads(capsys.readouterr().out)
    errors = sorted(abs(row["predicted/e2e_s"] / row["measured/e2e_s"] - 1) for row in rows)
    assert len(errors) == 294
    assert errors[len(errors) // 2] < 0.1
