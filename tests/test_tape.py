import numpy as np
import pytest

import tensor_cast as tc
from tensor_cast.batch import Sequences, Step
from tensor_cast.serving.core.step_cost import StepCost
from tensor_cast.tape import Recorder, keyed, max_over, maximum, minimum, sum_over


@pytest.mark.parametrize(
    ("function", "expected"),
    [
        (lambda a, b: (a - b) / (2 - a) ** 2, -4),
        (lambda a, b: -a // 2 + -b % 4, -1),
        (lambda a, b: 2**a + 0 * b + 1 * a + (0 - b), 4),
        (lambda a, b: maximum(a, 5) + minimum(np.float64(2) * b, np.inf), 19),
        (lambda a, b: (a > 2) + (b >= 7) + (a < 3), 2),
        (lambda a, b: keyed(a) ** 2 + b, 16),
        (lambda a, b: 1.5, 1.5),
    ],
)
def test_a_tape_computes_what_its_function_does(function, expected):
    recorder = Recorder()
    cost = StepCost(recorder.finish([function(*recorder.inputs)]))
    cost.finish(1027, 1)  # so that what is remembered has to be replaced
    assert cost.finish(3, 7) == cost.finish(3, 7) == expected


def test_totals_run_over_any_number_of_groups():
    recorder = Recorder()
    (count, query_len, _), (_, _, context_len) = recorder.groups
    cost = StepCost(recorder.finish([sum_over([count * query_len**2]), max_over([context_len])]))
    cost.begin()
    for group in [(0, 2, 3, 0), (0, 1, 4, 0), (1, 1, 1, 50), (1, 1, 1, 20)]:
        cost.add(*group)
    assert (cost.finish(0, 0), list(cost.stage_us)) == (84, [2 * 9 + 16, 50])
    assert cost.one_group_us(0, 1, 2, 0) == 4


def test_a_branch_on_a_size_is_an_error():
    with pytest.raises(TypeError, match="must not branch"):
        min(*Recorder().inputs)


@pytest.mark.parametrize(
    "fields",
    [
        {"model": "Qwen/Qwen3-32B", "tp": 8},
        {"model": "Qwen/Qwen3-32B", "tp": 2, "pp": 4, "engine": "trtllm", "engine_version": "0.12"},
        {"model": "Qwen/Qwen3-32B", "tp": 8, "engine": "eager"},
        {"model": "deepseek-ai/DeepSeek-V3", "tp": 8, "speculative_tokens": 2, "acceptance_rate": 0.8},
        {"model": "deepseek-ai/DeepSeek-V3", "attention_dp": 8, "micro_batches": 2, "engine": "sglang"},
        {"model": "deepseek-ai/DeepSeek-V4-Flash", "tp": 8},
        {"model": "Qwen/Qwen3.5-397B-A17B", "tp": 8},
        {"model": "openai/gpt-oss-120b", "tp": 4},
    ],
    ids=str,
)
def test_a_deployments_tape_gives_what_the_cost_model_gives(fields):
    served = tc.deploy(device="B200", num_devices=8, **fields)
    steps, random = served.steps, np.random.default_rng(0)
    for prompts, decodes in [(0, 1), (1, 0), (0, 2), (3, 1), (1, 1), (2, 0), (0, 1)] * 3:
        prefill = [Sequences(*random.integers([1, 1, 0], [3, 3000, 30_000]).tolist()) for _ in range(prompts)]
        decode = [
            Sequences(int(n), 1 + steps.speculative_tokens, 9 * int(n) ** 2)
            for n in random.integers(1, 60, decodes)
        ]
        steps.cost.begin()
        for phase, groups in enumerate([prefill, decode]):
            for group in groups:
                steps.cost.add(phase, *group)
        steps.cost.finish(prompts, 0)
        expected = steps.stage_us(Step(tuple(prefill), tuple(decode)), prompts)
        assert list(steps.cost.stage_us) == pytest.approx(expected, rel=1e-9)
    sizes, contexts = random.integers([1, 0], [300, 30_000], (10_000, 2)).T
    for step_ms, some in [
        (served.decode_ms, sizes),
        (served.prefill_ms, sizes),
        (served.decode_ms, sizes**1.1),
    ]:
        one_by_one = [
            step_ms(size, context) for size, context in zip(some[::97], contexts[::97], strict=True)
        ]
        assert step_ms(some, contexts)[::97] == pytest.approx(one_by_one, rel=1e-9)
