"""Rewritten paths against the cache's own walk over the whole ones."""

import random

import pytest

import tensor_cast as tc
from tensor_cast.workload import cache_hits
from tensor_cast.workload.cache_hits import CacheHits
from tensor_cast.workload.traces import read_trace


def session(turns, added):
    return [
        {"session_id": "s", "arrival_s": turn, "input_len": 100 + added * turn, "output_len": 10}
        for turn in range(turns)
    ]


@pytest.mark.parametrize(("added", "computed"), [(30, 21), (4, 4)], ids=["with replies", "without"])
def test_a_long_session_is_one_span_and_hits_all_that_it_repeats(added, computed):
    """A later turn computes what it adds: 20 new tokens and the reply's last, or only 4 new ones."""
    rows = session(500, added)
    total = sum(row["input_len"] for row in rows)
    best = tc.describe_trace(rows).to_record()["requests/best_hit_rate"]
    assert best == pytest.approx(1 - (100 + 499 * computed) / total)
    visits = CacheHits(read_trace(rows).workload)._visits
    assert cache_hits.turn_numbers(visits.spans.parent).max() <= cache_hits.DEEP_SPANS + 1


@pytest.mark.parametrize("seed", range(20))
def test_every_size_of_cache_finds_the_same_as_on_whole_paths(seed, monkeypatch):
    monkeypatch.setattr(cache_hits, "DEEP_SPANS", 1 + seed % 3)
    draw, rows = random.Random(seed), []
    for number in range(120):
        parent = max(-1, number - draw.choice([1, 1, 1, 1, 1, 1, 2, 5, 999]))
        before = rows[parent]["input_len"] if parent >= 0 else 40
        row = {
            "request_id": number,
            "parent_id": parent,
            "arrival_s": number + draw.choice([0, 0, 0, 0, 3.5]),
        }
        row |= {"input_len": before + draw.choice([0, 2, 9, 30, -1]), "output_len": draw.choice([1, 5, 9])}
        if seed % 4 == 0:
            row["hash_ids"] = [draw.random() < 0.02 for _ in range(row["input_len"] // 16)]
        rows.append(row)
    workload = read_trace(rows).workload
    hits = CacheHits(workload)
    for size in (64, 100, 150, 256, 400, 1024, 2**52):
        assert hits.cached_tokens(size).tolist() == workload.cached_tokens(size).tolist()
