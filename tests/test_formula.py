from bisect import bisect_left

import numpy as np
import pytest

import tensor_cast as tc
from tensor_cast.cost.limits import maximum
from tensor_cast.formula import Formula, opaque


@opaque
def rank(value, sizes):
    return np.searchsorted(sizes, value) if isinstance(value, np.ndarray) else bisect_left(sizes, value)


@pytest.mark.parametrize(
    ("function", "expected"),
    [
        (lambda a, b: (a - b) / (2 - a) ** 2, -4),
        (lambda a, b: -a // 2 + -b % 4, -1),
        (lambda a, b: (-2) ** a + 0 * b + 1 * a + (0 - b), -12),
        (lambda a, b: maximum(a, 5) + np.minimum(np.float64(2) * b, np.inf), 19),
        (lambda a, b: 1 * (a > 2) + 1 * (b >= 7) + (a == b), 2),
        (lambda a, b: rank(a, [1, 2, 4]) + 10 * rank(a, [4]) + rank(b, [1, 2, 4]), 5),
        (lambda a, b: a, 3),
        (lambda a, b: 1.5, 1.5),
    ],
)
def test_a_formula_computes_what_its_function_does_without_calling_it_again(function, expected):
    calls = []
    formula = Formula(lambda a, b: calls.append(None) or function(a, b))
    assert formula(3.0, 7.0) == formula(3.0, 7.0) == expected
    for count in (1, 20_000):
        assert formula(np.full(count, 3.0), 7.0).tolist() == [expected] * count
    assert len(calls) == 1


def test_a_formula_of_several_scalars():
    assert Formula(lambda a, b, c: (a + 1) * b - c).of_scalars(3, 7, 8) == 20


@pytest.mark.parametrize("function", [lambda a, b: a if a == 3 else b, lambda a, b: min(a, b)])
def test_a_function_that_branches_is_run_as_it_is(function):
    formula = Formula(function)
    assert (formula(3.0, 7.0), formula(9.0, 7.0)) == (3, 7)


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
)
def test_the_fast_paths_of_a_deployment_give_the_plain_answer(fields):
    served = tc.deploy(device="B200", num_devices=8, **fields)
    random = np.random.default_rng(0)
    whole, contexts = random.integers(1, 1100, 10_000), random.integers(0, 40_000, 10_000)
    whole[:2] = 1, 2
    paths = [(served.decode_ms, served.plain_decode_ms), (served.prefill_ms, served.plain_prefill_ms)]
    for fast, plain in paths:
        assert Formula(plain)._on_scalars.finish != plain, "it branches, and so is not made faster"
        for sizes in (whole, whole + 0.25):
            sample = [*range(10), *range(10, 10_000, 500)]
            pairs = [(sizes[index].item(), contexts[index].item()) for index in sample]
            expected = pytest.approx([plain(*pair) for pair in pairs], rel=1e-12)
            assert [fast(*pair) for pair in pairs] == expected
            assert fast(sizes, contexts)[sample].tolist() == expected
            assert fast(sizes[sample], contexts[sample]).tolist() == expected
    assert served.decode_ms([], 5).shape == (0,)
