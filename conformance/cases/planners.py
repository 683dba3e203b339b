"""The profiles that tcast exports, with what its own simulation says that each planner should conclude."""

import random
from collections.abc import Iterator

import tensor_cast as tc
from conformance.cases import SEED, Case
from tensor_cast.files.records import Record
from tensor_cast.integrations.exports import as_text
from tensor_cast.integrations.planner_profiles import LLM_D_LENS

DENSE: Record = {"model": "Qwen/Qwen3-8B", "device": "H100"}
EXPERTS: Record = {"model": "Qwen/Qwen3-30B-A3B", "device": "H100", "num_devices": 2}
SPECULATING = DENSE | {"speculative_method": "eagle3", "speculative_tokens": 3, "acceptance_length": 3}


def _first_plan() -> Record:
    """Return one replica of the search's first choice."""
    best = tc.plan("Qwen/Qwen3-32B", device="H200", request_rate=20, max_tpot_ms=30, disaggregate=False)[0]
    kept = ("model", "device", "tp", "pp", "max_num_batched_tokens", "max_num_seqs")
    return {name: best[name] for name in kept} | {
        "num_devices": best["num_devices"] // best["layout/replicas"]
    }


_PREFILL_MISSES = {
    ("Qwen/Qwen3-30B-A3B", 8192, 1024),
    ("Qwen/Qwen3-32B", 256, 512),
    ("Qwen/Qwen3-32B", 256, 2048),
    ("Qwen/Qwen3-32B", 256, 4096),
}
"""By model, token budget and prompt. Dynamo's one line cannot follow these, and each has to go on missing."""


def dynamo() -> Iterator[Case]:
    draw = random.Random(SEED)
    replicas = [DENSE, SPECULATING, DENSE | {"device": "A100", "kv_dtype": "fp8"}, EXPERTS | {"tp": 2}]
    for fields in [*replicas, EXPERTS | {"attention_dp": 2, "ep": 2}, _first_plan()]:
        files = {name: as_text(content) for name, content in tc.export(**fields, to="dynamo").items()}
        pool = tc.deploy(**fields)
        for input_len in draw.sample([512, 1024, 2048, 4096, 8192], 3):
            output_len = draw.choice([128, 512])
            context = input_len + output_len // 2
            batch = min(draw.choice([16, 32, 64]), pool.max_batch(context))
            tpot_ms = float(pool.decode_ms(batch, context)) / pool.tokens_per_step
            alone = tc.simulate(**fields, input_len=input_len, output_len=1, num_requests=1).to_record()
            yield {
                "name": f"{fields}, {batch} requests of {input_len} and {output_len} tokens",
                "files": files,
                "engine": {
                    "max_num_batched_tokens": pool.max_num_batched_tokens,
                    "max_kv_tokens": pool.kv_capacity_tokens,
                    "speculative_nextn": pool.steps.speculative_tokens,
                },
                "attention_dp": pool.layout.attention_dp,
                "acceptance_length": pool.tokens_per_step,
                "input_len": input_len,
                "output_len": output_len,
                "batch": batch,
                "is_known_miss": (fields["model"], pool.max_num_batched_tokens, input_len) in _PREFILL_MISSES,
                "prefill_requests_per_s": 1e3 / alone["latency/ttft_ms"],
                "decode_requests_per_s": 1e3 * batch / (output_len * tpot_ms),
            }


def aibrix() -> Iterator[Case]:
    draw = random.Random(SEED)
    limits: Record = {"max_ttft_ms": 500, "max_tpot_ms": 40}
    for fields in (DENSE, _first_plan()):
        fields = fields | {"max_model_len": 4400}
        profile = tc.export(**fields, **limits, to="aibrix", price_per_hour=2, name="ours")
        for _ in range(4):
            input_len, output_len = draw.choice([256, 1024, 2048]), draw.choice([64, 256, 1024])
            found = tc.capacity(**fields, **limits, input_len=input_len, output_len=output_len)
            assert found
            yield {
                "name": f"{fields}, requests of {input_len} and {output_len} tokens",
                "files": {"profile.json": as_text(profile)},
                "input_len": input_len,
                "output_len": output_len,
                "requests_per_s": found["request_rate"],
            }


def llm_d() -> Iterator[Case]:
    """Each case has the plain checkpoint's table too, which the other one must not be taken for."""
    draw = random.Random(SEED)
    short: Record = {"max_model_len": 2100}
    plain = as_text(tc.export(**DENSE, **short, to="llm-d"))
    changes = [
        {"weights": "fp8"},
        {"kv_dtype": "fp8"},
        {"device": "A100"},
        {"device": "L40S"},
        {"device": "MI325X"},
    ]
    for fields in [*(DENSE | each for each in changes), _first_plan()]:
        table = tc.export(**fields, **short, to="llm-d")
        input_len, output_len = draw.choice(LLM_D_LENS[:2])
        rates = [
            row["requests_per_second"] for row in table["benchmarks"] if row["prompt_tokens"] == input_len
        ]
        rate = draw.choice(rates[3:])
        record = tc.simulate(
            **fields, **short, input_len=input_len, output_len=output_len, request_rate=rate
        ).to_record()
        yield {
            "name": f"{fields}, {rate} requests a second of {input_len} and {output_len} tokens",
            "files": {"plain.json": plain, "table.json": as_text(table)},
            "input_len": input_len,
            "output_len": output_len,
            "devices": record["num_devices"],
            "requests_per_s": rate,
            "tpot_p95_ms": record["latency/tpot_p95_ms"],
        }
