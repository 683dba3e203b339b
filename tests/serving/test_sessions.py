"""Turns, their routing and their logs. vLLM's blocks have 64 tokens, and a reply's last is not cached."""

import json

import numpy as np
import pytest

import tensor_cast as tc
from tensor_cast.serving.steady_sessions import SteadySessions
from tensor_cast.workload.traces import read_trace

WHERE = {"model": "meta-llama/Llama-3.1-8B", "device": "H100"}
THREE_TURNS = {"turns": 3, "input_len": 1000, "output_len": 100, "turn_input_len": 200}
AGENTS = WHERE | {"num_devices": 4, "tp": 1, "concurrency": 24, "turns": 8, "think_time_s": 3}


def column(result, name):
    return [row[name] for row in result.requests()]


def saved(tmp_path, content):
    path = tmp_path / ("t.csv" if isinstance(content, str) else "t.jsonl")
    path.write_text(content if isinstance(content, str) else "\n".join(map(json.dumps, content)))
    return path


def test_a_turn_reuses_the_prompt_and_the_reply_before_it():
    result = tc.replay(**WHERE, **THREE_TURNS, think_time_s=7, num_requests=6)
    assert column(result, "input_len") == [1000, 1300, 1600] * 2
    assert column(result, "cached_tokens") == [0, 1099 // 64 * 64, 1399 // 64 * 64] * 2
    assert (column(result, "session"), column(result, "turn")) == ([1, 1, 1, 2, 2, 2], [1, 2, 3] * 2)
    ends_s = np.add(column(result, "arrival_s"), column(result, "e2e_s"))
    assert column(result, "arrival_s")[1:] - ends_s[:-1] == pytest.approx([7, 7, 0, 7, 7], abs=1e-6)
    record, ttft_ms = result.to_record(), column(result, "ttft_ms")
    assert record["requests/prefix_cache_hit_rate"] == pytest.approx((1088 + 1344) / 3900)
    assert record["latency/ttft_first_turn_ms"] == pytest.approx(ttft_ms[0])
    assert record["latency/ttft_later_turns_ms"] == pytest.approx((ttft_ms[1] + ttft_ms[2]) / 2)


def test_open_sessions_obey_littles_law_and_a_rate_counts_sessions():
    closed = tc.simulate(
        **WHERE, **THREE_TURNS, think_time_s=20, think_time_std_s=10, concurrency=90
    ).to_record()
    session_s = 3 * closed["latency/e2e_s"] + 2 * 20
    assert closed["throughput/sessions_per_s"] == pytest.approx(90 / session_s, rel=0.03)
    paced = tc.simulate(**WHERE, **THREE_TURNS, think_time_s=20, request_rate=90 / session_s).to_record()
    assert paced["throughput/requests_per_s"] == pytest.approx(3 * 90 / session_s)
    assert paced["latency/tpot_ms"] == pytest.approx(closed["latency/tpot_ms"], rel=0.05)
    assert not paced["load/queued"]
    assert tc.simulate(**WHERE, **THREE_TURNS, request_rate=50).to_record()["load/queued"]


def test_spreads_keep_their_means():
    spreads = {"turns_std": 4, "think_time_std_s": 6, "turn_input_len": 100, "turn_input_len_std": 150}
    run = tc.replay(
        **WHERE, turns=5.5, think_time_s=4, **spreads, output_len=2, num_requests=11_000
    ).served.run
    is_later, input_len = run.column("parent") >= 0, run.column("input_len")
    added = np.diff(input_len, prepend=0)[is_later] - 2
    turns = np.diff(np.flatnonzero(~is_later))
    pauses_s = run.column("think_s")[is_later]
    found = [turns.mean(), turns.std(), added.mean(), added.std(), pauses_s.mean(), pauses_s.std()]
    assert found == pytest.approx([5.5, 4, 100, 150, 4, 6], rel=0.04)


def test_a_session_that_outgrows_the_context_starts_again_and_says_so():
    result = tc.replay(**WHERE, **THREE_TURNS | {"turns": 4}, max_model_len=1500, num_requests=4)
    assert column(result, "input_len") == [1000, 1300, 1000, 1300]
    assert "25.0% of the turns start again" in result.message


def test_a_refused_turn_ends_its_session():
    rows = [{"session_id": "a", "arrival_s": 0, "input_len": n, "output_len": 9} for n in (90, 9000, 90)]
    result = tc.replay(**WHERE, trace=rows, max_model_len=5000)
    assert column(result, "status") == ["ok", "refused", "refused"]


def test_only_a_router_that_follows_the_session_keeps_its_cache():
    results = {name: tc.simulate(**AGENTS, routing=name) for name in ("session", "prefix_aware", "random")}
    hits = {name: result.to_record()["requests/prefix_cache_hit_rate"] for name, result in results.items()}
    # Turn k has 1,024 + 1,280 k tokens, of which all but 1,024 and one block were seen before.
    prompts = 1024 + 1280 * np.arange(8)
    assert hits["session"] == pytest.approx((prompts[1:] - 1024 - 64).sum() / prompts.sum(), rel=0.01)
    # At random, the replica last saw the session j turns ago with a chance of 3^(j-1) / 4^j.
    found = sum(0.75 ** (j - 1) / 4 * (prompts[k - j] + 192) for k in range(8) for j in range(1, k + 1))
    assert hits["random"] == pytest.approx(found / prompts.sum(), rel=0.03)
    assert hits["random"] < 0.9 * hits["prefix_aware"]
    assert ["routing session keeps" in result.message for result in results.values()] == [False, False, True]


def test_a_part_of_the_replicas_stands_for_many(monkeypatch):
    fields = AGENTS | {"num_devices": 32, "concurrency": 640, "routing": "session"}
    part = tc.simulate(**fields)
    assert part.served.run.copies > 2
    monkeypatch.setattr(SteadySessions, "_copies_for", lambda *_: 1)
    whole = tc.simulate(**fields).to_record()
    for key in ("latency/tpot_ms", "throughput/requests_per_s"):
        assert part.to_record()[key] == pytest.approx(whole[key], rel=0.06)


def test_a_plan_finds_the_devices_and_states_its_routing(tcast):
    limits = {"max_ttft_ms": 400, "max_tpot_ms": 30, "disaggregate": False, "tp": 1}
    load = {"turns": 12, "input_len": 12_000, "turn_input_len": 500, "think_time_s": 5, "concurrency": 80}
    top = tc.plan(**WHERE, **load, **limits)[0]
    assert top["routing"] == "session" and top["num_devices"] > 1
    fewer = tc.Scenario.from_record(top).replace(num_devices=top["num_devices"] // 2)
    assert tc.simulate(fewer).to_record()["latency/ttft_ms"] > 400 > top["latency/ttft_ms"]
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in load.items()]
    printed = tcast(
        "plan", WHERE["model"], *flags, "--device=H100", "--tp=1", "--num-devices=4", "--max-ttft-ms=900"
    ).out
    assert "It needs session routing" in printed


def test_the_prices_of_the_three_kinds_of_token_add_up_to_the_cost():
    for pools in ({"num_devices": 4}, {"prefill_devices": 2, "decode_devices": 2}):
        record = tc.simulate(**AGENTS | pools, routing="session", price_per_hour=2).to_record()
        prompt, cached, output = (
            record[f"requests/mean_{kind}_tokens"] for kind in ("prompt", "cached", "output")
        )
        prices = [record[f"token_cost/{kind}_per_million"] for kind in ("input", "cached", "output")]
        per_request = np.dot(prices, [prompt - cached, cached, output]) / 1e6
        assert per_request * record["throughput/requests_per_s"] * 3600 == pytest.approx(4 * 2)
        assert prices[1] < prices[0] < prices[2]
    assert prices[2] * output / 1e6 == pytest.approx(per_request / 2)  # the decode pool is half the devices


BURSTGPT = """Timestamp,Session ID,Elapsed time,Model,Request tokens,Response tokens,Total tokens,Log Type
0,s,2,GPT-4,100,20,120,Conversation log
3,,1,GPT-4,70,9,79,API log
9,s,2,GPT-4,150,0,150,Conversation log
30,s,2,GPT-4,150,30,180,Conversation log"""
TRACELAB = """session_id,round_idx,prefix_len,input_len,output_len,tool_wait_after_ms,arrival_time
s,1,120,30,30,0,0
t,0,0,70,9,0,3000
s,0,0,100,20,2500,0"""
SESSION = {"session_id": "s"}
AIPERF = [
    SESSION | {"timestamp": 0, "input_length": 100, "output_length": 20},
    {"timestamp": 3000, "input_length": 70, "output_length": 9},
    SESSION | {"delay": 2500, "input_length": 30, "output_length": 30},
]
WHOLE_PROMPTS = [*AIPERF[:2], AIPERF[2] | {"input_length": 150}]
MULTI_TURN = [{"session_id": "s", "turns": [AIPERF[0], AIPERF[2]]}, {"turns": [AIPERF[1]]}]


@pytest.mark.parametrize(
    ("content", "pause_s", "due_s"),
    [(BURSTGPT, 0, 30), (TRACELAB, 2.5, 0), (AIPERF, 2.5, 0), (WHOLE_PROMPTS, 2.5, 0), (MULTI_TURN, 2.5, 0)],
    ids=["BurstGPT", "TraceLab", "AIPerf", "whole prompts", "multi_turn"],
)
def test_each_format_tells_of_the_same_sessions(tmp_path, content, pause_s, due_s):
    result = tc.replay(**WHERE, trace=saved(tmp_path, content), engine="sglang")
    other, first, second = sorted(result.requests(), key=lambda row: row["input_len"])
    assert [row["input_len"] for row in (other, first, second)] == [70, 100, 150]
    assert [row["cached_tokens"] for row in (other, first, second)] == [0, 0, 119 // 16 * 16]
    assert (other["arrival_s"], first["session"]) == (3, second["session"])
    assert second["arrival_s"] == pytest.approx(max(due_s, first["e2e_s"] + pause_s))
    assert ("as AIPerf reads it" in result.message) == (content is AIPERF)


def test_a_weka_session_branches_into_its_subagents(tmp_path):
    def call(t, blocks, **others):
        return {"type": "n", "t": t, "in": 64 * len(blocks) + 1, "out": 5, "hash_ids": blocks} | others

    subagent = {"type": "subagent", "t": 1, "requests": [call(1, [1, 7])]}
    session = {"block_size": 64, "requests": [call(0, [1, 2]), subagent, call(9, [1, 2, 3], think_time=4)]}
    result = tc.replay(**WHERE, trace=saved(tmp_path, [session, session]))
    assert column(result, "cached_tokens") == [0, 64, 128] * 2  # ids hold only within a session
    first, branch, later, following, *_ = result.requests()
    assert (branch["arrival_s"], later["arrival_s"]) == pytest.approx((1, first["e2e_s"] + 4))
    assert following["arrival_s"] == pytest.approx(later["arrival_s"] + later["e2e_s"])
    assert "give a concurrency" in result.message


def test_a_context_that_is_cut_back_reuses_only_what_it_keeps(tmp_path):
    header = "session_id,round_idx,prefix_len,input_len,output_len\n"
    rounds = [(0, 1000), (1010, 990), (300, 50), (360, 2000), (2370, 5)]
    trace = saved(
        tmp_path, header + "".join(f"s,{n},{kept},{new},10\n" for n, (kept, new) in enumerate(rounds))
    )
    assert read_trace(trace).workload.cached_tokens().tolist() == [0, 1009, 300, 359, 2369]


def test_a_faster_trace_has_more_sessions_and_the_same_pauses(tmp_path):
    result = tc.replay(**WHERE, trace=saved(tmp_path, BURSTGPT), time_scale=3)
    assert column(result, "arrival_s") == pytest.approx([0, 1, 30])


@pytest.mark.parametrize(
    ("parents", "message"),
    [([-1, 7], "parent_chat_id 7, and no request has that id"), ([-1, 2, 1], "cycle"), ([0], "cycle")],
)
def test_a_turn_has_to_lead_back_to_a_first_one(tmp_path, parents, message):
    request = {"timestamp": 0, "input_length": 9, "output_length": 9, "hash_ids": [1]}
    rows = [request | {"chat_id": n, "parent_chat_id": parent} for n, parent in enumerate(parents)]
    with pytest.raises(tc.InputError, match=message):
        read_trace(saved(tmp_path, rows))


@pytest.mark.parametrize(
    ("name", "block"), [("traces/mooncake_conversation_trace.jsonl", 512), ("cases/bailian_shape.jsonl", 16)]
)
def test_an_unlimited_cache_hits_what_a_plain_count_finds(reference_data, name, block):
    rows = list(map(json.loads, (reference_data / name).read_text().splitlines()))
    seen, counted = set(), []
    for row in rows:
        prefixes = [hash(tuple(row["hash_ids"][: n + 1])) for n in range(row["input_length"] // block)]
        counted.append(min(block * sum(each in seen for each in prefixes), row["input_length"] - 1))
        seen.update(prefixes)
    total = sum(row["input_length"] for row in rows)
    summary = tc.describe_trace(reference_data / name).to_record()
    assert summary["requests/best_hit_rate"] == pytest.approx(sum(counted) / total)
    fields = {"engine": "sglang", "set": {"made_up": True, "memory/capacity_gib": 9000}}
    result = tc.replay(**WHERE, **fields, trace=reference_data / name)
    assert column(result, "cached_tokens") == [tokens // 16 * 16 for tokens in counted]


def test_warm_ups_fill_the_cache_and_do_not_count():
    load = {"prefix_len": 640, "num_prefixes": 10, "num_requests": 10, "request_rate": 5}
    cold, warm = (tc.replay(**WHERE, **load, num_warmups=count) for count in (None, 10))
    assert (column(cold, "cached_tokens"), column(warm, "cached_tokens")) == ([0] * 10, [640] * 10)


def test_too_few_requests_for_the_clients_are_refused():
    with pytest.raises(tc.InputError, match="50 sessions have 150"):
        tc.simulate(**WHERE, **THREE_TURNS, concurrency=50, num_requests=20)


def test_equal_pauses_do_not_lock_sessions_into_step():
    load = {
        "num_devices": 8,
        "tp": 1,
        "turns": 8,
        "input_len": 8000,
        "output_len": 100,
        "turn_input_len": 1000,
    }
    results = [tc.simulate(**WHERE, **load, think_time_s=20, concurrency=100, seed=seed) for seed in range(3)]
    ttft_ms = [result.to_record()["latency/ttft_ms"] for result in results]
    assert max(ttft_ms) < 1.15 * min(ttft_ms)


def test_a_servers_own_log_has_whole_prompts_whatever_its_headings(tmp_path):
    rows = "".join(f"s,,2026-01-01 10:0{n}:00,{length},50\n" for n, length in enumerate((900, 80, 90)))
    trace = read_trace(saved(tmp_path, "session_id,parent_id,timestamp,input_length,output_length\n" + rows))
    assert (trace.workload.input_len.tolist(), trace.workload.parent.tolist()) == ([900, 80, 90], [-1, 0, 1])


@pytest.mark.parametrize(
    ("rows", "message"), [("s,1,9,9\ns,3,9,9", "has no turn 2"), ("s,1,9,9\nTotal,1,9,9", "totals")]
)
def test_rows_that_are_not_a_sessions_turns_are_refused(tmp_path, rows, message):
    with pytest.raises(tc.InputError, match=message):
        read_trace(saved(tmp_path, f"session_id,turn,input_len,output_len\n{rows}"))
