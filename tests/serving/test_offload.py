"""KV tiers. Llama 3.1 8B keeps 128 KiB for a token, so a GiB is 8,192 tokens."""

import random

import pytest

import tensor_cast as tc
from tensor_cast.integrations.printing.launch_script import launch
from tensor_cast.serving.hit_rates import hit_rate_curve
from tensor_cast.serving.load_generator import LoadGenerator

WHERE = {"model": "meta-llama/Llama-3.1-8B", "device": "H100"}
TOKEN_BYTES = 2**17


def with_pool_of(tokens, **fields):
    fields = WHERE | fields
    spare_gib = tc.simulate(**fields).to_record()["memory/kv_pool_gib"]
    share = spare_gib - (tokens + 1) / 8192
    return fields | {"reserved_memory_gb": share}


def returning(*others):
    """A prompt of 4,096 tokens comes back after others have passed through the cache."""
    prompts = [(4097, 0), *((length, 100 * n) for n, length in enumerate(others, 1)), (4097, 0)]
    return [
        (9 * n, length, 1, [first + i for i in range(length // 512)])
        for n, (length, first) in enumerate(prompts)
    ]


def tiers_of_last(**fields):
    last = list(tc.replay(**fields).requests())[-1]
    return (
        last["cached_tokens"] - last["host_tokens"] - last["disk_tokens"],
        last["host_tokens"],
        last["disk_tokens"],
    )


@pytest.mark.parametrize(
    ("engine", "tiers", "expected"),
    [
        ("vllm", {}, (2048, 0, 0)),
        ("vllm", {"kv_offload_gib": 2}, (2048, 2048, 0)),
        # The host has a copy of the pool's 8,192 tokens, and the disk one of the host's.
        ("vllm", {"kv_offload_gib": 1}, (2048, 0, 0)),
        ("vllm", {"kv_offload_gib": 1.125}, (2048, 1024, 0)),
        ("vllm", {"kv_offload_gib": 1.125, "kv_disk_gib": 1.1875}, (2048, 1024, 512)),
        ("trtllm", {"kv_offload_gib": 0.125}, (2048, 1024, 0)),
    ],
)
def test_evicted_blocks_move_down_from_their_end(engine, tiers, expected):
    fields = with_pool_of(8192, engine=engine) | tiers
    assert tiers_of_last(**fields, trace=returning(6144)) == pytest.approx(
        expected, abs=1 * (engine != "trtllm") * 64
    )


def test_a_load_takes_its_bytes_over_the_link_and_loads_share_it(engine_profile):
    fields = with_pool_of(8400, engine_profile=engine_profile()) | {"kv_offload_gib": 100}
    first, second, flush = ([n + i for i in range(8)] for n in (0, 100, 200))
    trace = [
        (0, 4097, 1, first),
        (1, 4097, 1, second),
        (2, 8300, 1, flush),
        (9, 4097, 1, first),
        (9, 4097, 1, second),
    ]
    for link, gb_s in (({}, 0.8 * 64), ({"kv_offload_gib": 0.5, "kv_disk_gib": 99, "kv_disk_gb_s": 2}, 2)):
        result = tc.replay(**fields | link, trace=trace)
        load_ms, step_ms = 4096 * TOKEN_BYTES / gb_s / 1e6, result.deployment.prefill_ms(1, 4096)
        ttft_ms = [row["ttft_ms"] for row in result.requests()][3:]
        assert ttft_ms == pytest.approx([load_ms + step_ms, 2 * load_ms + step_ms], rel=0.02)


def test_the_replicas_of_a_host_share_its_memory_and_its_storage():
    fields = WHERE | {"engine": "trtllm", "tp": 1, "kv_offload_gib": 80}
    tokens = [
        tc.simulate(**fields, num_devices=n).to_record()["memory/kv_offload_tokens"] for n in (1, 8, 32)
    ]
    assert tokens == [80 * 8192, 10 * 8192, 10 * 8192]
    run = tc.replay(
        **WHERE, num_devices=16, tp=1, kv_offload_gib=9, kv_disk_gib=9, trace=returning()
    ).served.run
    caches = [rank.cache for rank in run.simulator.pools[0].ranks]
    assert (len({id(c.host.link) for c in caches}), len({id(c.disk.link) for c in caches})) == (16, 2)


def segments(segment):
    for child in filter(None, [segment.child, *(segment.other_children or {}).values()]):
        yield child
        yield from segments(child)


@pytest.mark.parametrize("seed", range(24))
def test_blocks_are_conserved_across_tiers(seed):
    draw = random.Random(seed)
    layout = draw.choice(
        [{}, {"num_devices": 3, "tp": 1}, {"prefill_devices": 2, "decode_devices": 1, "tp": 1}]
    )
    # SGLang's own fraction would give a prefill pool and a decode pool caches of different sizes.
    fields = with_pool_of(9000, pp=1, engine=draw.choice(["vllm", "sglang"]), memory_fraction=0.8, **layout)
    fields |= {"kv_offload_gib": draw.choice([0.5, 4, 9]), "kv_disk_gib": draw.choice([None, 12, 500])}
    fields |= {"turns": 5, "turns_std": 3, "input_len": 900, "input_len_std": 600, "turn_input_len": 300}
    fields |= {
        "output_len": 200,
        "output_len_std": 300,
        "think_time_s": 2,
        "think_time_std_s": 4,
        "seed": seed,
    }
    fields |= {
        "prefix_len": 300,
        "num_prefixes": 3,
        "max_model_len": 6000,
        "lora_adapters": draw.choice([None, 3]),
    }
    fields |= {"routing": draw.choice(["session", "random", "prefix_aware", "polled_load"])}
    result = tc.simulate(**fields)
    load = LoadGenerator(result.scenario, result.placed.pools)
    workload = load.draw(load.stream(), 120, rate=draw.choice([1, 4]))
    simulator = load.simulator(workload, 0, 1)
    simulator.submit(workload)
    ranks, most_offloaded = simulator.pools[0].ranks, 0
    while simulator.num_settled < len(workload.parent):
        simulator.advance_to(simulator.now_us / 1e6 + draw.uniform(0.1, 60))
        for rank in ranks:
            cache, tree = rank.cache, list(segments(rank.cache.root))
            tiers = [tier for tier in (cache.host, cache.disk) if tier]
            assert sum(each.offloaded_tokens for each in tree) == sum(tier.used_tokens for tier in tiers)
            assert all(sum(tier.held.values()) == tier.used_tokens <= tier.capacity_tokens for tier in tiers)
            assert all(each.tokens + each.offloaded_tokens > 0 for each in tree)
            assert not any(
                each.offloaded_tokens and (each.users or (each.child and each.child.tokens)) for each in tree
            )
            idle_bytes = TOKEN_BYTES * sum(each.tokens for each in tree if not each.users)
            held_bytes = TOKEN_BYTES * sum(each.tokens for each in tree if each.users)
            assert idle_bytes <= cache.free_bytes <= cache.capacity_bytes - held_bytes
            assert len(rank.adapter_users) <= (1 if result.deployment.engine.name == "vllm" else 3)
            most_offloaded = max(most_offloaded, *(tier.used_tokens for tier in tiers))
    assert all(rank.cache.free_bytes == rank.cache.capacity_bytes and not rank.running for rank in ranks)
    assert most_offloaded or not any(tier.capacity_tokens for tier in tiers)
    log = simulator.log
    assert min(log.finished_us) > 0
    assert all(
        h + d <= c for h, d, c in zip(log.host_tokens, log.disk_tokens, log.cached_tokens, strict=True)
    )


def test_with_room_for_everything_nothing_is_computed_twice():
    load = {"turns": 6, "think_time_s": 30, "concurrency": 40, "num_requests": 240}
    roomy = tc.simulate(**WHERE, **load).to_record()
    small, offloaded = (
        tc.simulate(**with_pool_of(60_000), **load, kv_offload_gib=gib).to_record() for gib in (0, 999)
    )
    key = "requests/prefix_cache_hit_rate"
    assert small[key] < 0.6 * roomy[key] == pytest.approx(0.6 * offloaded[key])
    assert offloaded["requests/device_hit_rate"] + offloaded["requests/host_hit_rate"] == pytest.approx(
        roomy[key]
    )


def test_the_curve_has_its_knee_where_the_sessions_fit():
    # 100 sessions take turns, and hold 10,000 to 12,000 tokens each.
    load = {"turns": 20, "input_len": 10_000, "turn_input_len": 90, "output_len": 10, "think_time_s": 60}
    curve = hit_rate_curve(tc.simulate(**WHERE, **load, concurrency=100).served)
    assert {row["hit_rate"] > 0.9 for row in curve if row["tokens"] > 1_300_000} == {True}
    assert {row["hit_rate"] < 0.1 for row in curve if row["tokens"] < 900_000} == {True}


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"kv_offload_gib": 3000}, "a host of H100 has 2,048 GiB"),
        ({"kv_disk_gib": 3000}, "give `kv_offload_gib` too"),
        ({"kv_offload_gib": 9, "kv_disk_gb_s": 3}, "no `kv_disk_gib`"),
        ({"kv_offload_gib": 9, "kv_disk_gib": 90, "engine": "trtllm"}, "cannot keep KV blocks on storage"),
    ],
)
def test_impossible_tiers_are_refused(fields, message):
    with pytest.raises(tc.InputError, match=message):
        tc.simulate(**WHERE, **fields)


def test_a_tier_that_adds_nothing_says_so():
    assert "adds nothing" in tc.simulate(**WHERE, turns=2, kv_offload_gib=20).message
    assert "nothing to load" in tc.simulate(**WHERE, kv_offload_gib=200).message


@pytest.mark.parametrize(
    ("engine", "words"),
    [
        ("vllm", f'"cpu_bytes_to_use": {200 * 2**30}'),
        ("sglang", "--hicache-size 107"),
        ("trtllm", f'"host_cache_size": {100 * 2**30}'),
    ],
)
def test_launch_commands_carry_each_servers_part(engine, words):
    record = tc.simulate(**WHERE, engine=engine, num_devices=8, tp=2, kv_offload_gib=800).to_record()
    assert words in launch(record).commands[0].text(width=999)


def test_storage_that_cannot_keep_up_is_named():
    load = {"turns": 8, "input_len": 8000, "think_time_s": 20, "concurrency": 200, "steady_error": 0.1}
    result = tc.simulate(**WHERE, **load, kv_offload_gib=100, kv_disk_gib=9000, kv_disk_gb_s=0.5)
    assert "The storage is busy" in result.message
