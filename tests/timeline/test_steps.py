"""Properties of a step's time, on seeded random steps."""

import pickle
from collections import defaultdict

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tensor_cast.batch import Sequences, Step
from tensor_cast.device.registry import load_device
from tensor_cast.timeline import inspection

CASES = [
    ("Qwen/Qwen3-32B", {"device": "A100", "tp": 8}),
    ("Qwen/Qwen3-32B", {"device": "TEST_DEVICE", "tp": 16, "pp": 3, "micro_batches": 2}),
    ("Qwen/Qwen3-32B", {"device": "H100", "weights": "fp8", "kv_dtype": "fp8", "engine": "eager"}),
    ("openai/gpt-oss-120b", {"device": "MI300X", "tp": 2, "ep": 2}),
    ("deepseek-ai/DeepSeek-V3", {"device": "H200", "attention_dp": 16, "ep": 16}),
    ("deepseek-ai/DeepSeek-V3.2", {"device": "B200", "attention_dp": 8, "ep": 8, "micro_batches": 2}),
    ("Qwen/Qwen3-Next-80B-A3B-Instruct", {"device": "L40S", "tp": 4}),
]
each_case = pytest.mark.parametrize(("model", "fields"), CASES)
seeded = settings(max_examples=40, derandomize=True, deadline=None, database=None)
batches, lengths, growth = st.integers(1, 600), st.integers(1, 30_000), st.integers(1, 300)


def decode(batch, context):
    return Step(decode=(Sequences(batch, 1, context),))


def mixed(batch, tokens, context):
    return Step((Sequences(1, tokens, context),), (Sequences(batch, 1, context),))


@each_case
@seeded
@given(batch=batches, tokens=lengths, context=lengths, more=growth)
def test_time_never_falls_as_the_batch_or_the_context_grows(
    replica, model, fields, batch, tokens, context, more
):
    built = replica(model, **fields)

    def time(step):
        return sum(built.stage_us(step))

    floor = time(decode(batch, context)) * (1 - 1e-12)
    assert min(time(decode(batch + more, context)), time(decode(batch, context + more))) >= floor
    floor = time(mixed(batch, tokens, context)) * (1 - 1e-12)
    assert (
        min(time(mixed(batch, tokens + more, context)), time(mixed(batch, tokens, context + more))) >= floor
    )


@seeded
@given(
    batch=batches,
    context=lengths,
    name=st.sampled_from(["A100", "H100", "MI300X", "GAUDI3", "TPU_V6E", "TEST_DEVICE"]),
)
def test_no_step_beats_the_datasheet(replica, batch, context, name):
    built, device = replica("Qwen/Qwen3-32B", device=name), load_device(name)
    layers = 64 * (2 * 5120 * 8192 + 2 * 5120 * 1024 + 3 * 5120 * 25_600)
    matrices = layers + 151_936 * 5120
    reads = 2 * matrices + batch * context * 64 * 2 * 8 * 128 * 2
    peak_per_us = device.compute.matrix_tflops.bf16 * 1e6
    assert built.stage_us(decode(batch, context))[0] >= max(
        reads / device.memory.bandwidth_gb_s / 1e3, 2 * batch * matrices / peak_per_us
    )
    flops = 2 * context * layers + 64 * 64 * 4 * 128 * context**2 / 2
    assert built.stage_us(Step((Sequences(1, context, 0),)))[0] >= flops / peak_per_us


@each_case
@seeded
@given(batch=batches, tokens=lengths, context=lengths)
def test_multistream_is_never_slower_and_saves_what_it_hides(replica, model, fields, batch, tokens, context):
    step = mixed(batch, tokens, context)
    overlapped, serial = (replica(model, **fields, enable_multistream=on) for on in (True, False))
    saved = sum(serial.stage_us(step)) - sum(overlapped.stage_us(step))
    exposed, hidden = overlapped.communication_us(step)
    assert saved >= -1e-6
    assert hidden == pytest.approx(saved, abs=1e-3)
    assert serial.communication_us(step) == pytest.approx((exposed + hidden, 0))


def test_micro_batches_and_shared_experts_hide_communication(replica):
    step = Step((Sequences(4, 2048, 0),))
    exposed, hidden = replica("Qwen/Qwen3-32B", tp=8, micro_batches=2).communication_us(step)
    assert hidden > exposed > 0
    assert replica("Qwen/Qwen3-32B", tp=8).communication_us(step)[1] == 0
    assert replica("deepseek-ai/DeepSeek-V3", attention_dp=16, ep=16).communication_us(step)[1] > 0


@each_case
def test_arrays_and_tables_give_what_single_steps_give(replica, model, fields):
    built, random = replica(model, **fields), np.random.default_rng(0)
    batch, context = random.integers(1, 200, 3000), random.integers(1, 9000, 3000)
    together = sum(built.stage_us(decode(batch, context)))
    for index in (*range(10), int(batch.argmin())):
        assert together[index] == pytest.approx(
            sum(built.stage_us(decode(int(batch[index]), int(context[index]))))
        )


@each_case
def test_the_timeline_adds_up_to_the_step_and_no_stream_does_two_things_at_once(replica, model, fields):
    built, step = replica(model, **fields), mixed(30, 500, 2000)
    timeline = inspection.timeline(built.stages, step)
    assert max(span.start_us + span.duration_us for span in timeline.spans) == pytest.approx(
        sum(built.stage_us(step))
    )
    free = defaultdict(float)
    for span in timeline.spans:
        assert span.start_us >= free[span.stream] - 1e-6
        free[span.stream] = span.start_us + span.duration_us
    assert sum(span.duration_us for span in timeline.spans) == pytest.approx(
        sum(op.count * op.time_us for op in built.operators(step))
    )


def test_activations_peak_in_the_mlp(replica):
    # Gate and up, their product, and the residual. The positions add a trifle.
    expected = 8192 * (3 * 25_600 + 5120) * 2
    assert replica("Qwen/Qwen3-32B").stages[0].activation_bytes(
        Step((Sequences(1, 8192, 0),))
    ) == pytest.approx(expected, rel=1e-4)


def test_a_replica_survives_pickling(replica):
    built = replica("Qwen/Qwen3-32B", tp=8)
    assert pickle.loads(pickle.dumps(built)).stage_us(decode(7, 70)) == built.stage_us(decode(7, 70))
