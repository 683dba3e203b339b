"""What vLLM's own logger emits, as `benchmarks/record_vllm_metrics.py` recorded it.

In each of three minutes, each of two engines serves 15 pairs of requests. One has 600 prompt and 11 output
tokens, a TTFT of 120 ms and a TPOT of 20 ms. The other has 1,400 (500 cached) and 31, 300 ms and 30 ms.
"""

import gzip
import json
import re
from pathlib import Path

import pytest
from prometheus_client.parser import text_string_to_metric_families

import tensor_cast as tc
from tensor_cast.engines.monitoring import monitoring_tables

TEXT = gzip.decompress(Path(__file__).with_name("vllm_metrics.txt.gz").read_bytes()).decode()
DUMPS = dict(re.findall(r"^# (\d{10})\n(.*?)(?=^# \d{10}$|\Z)", TEXT, re.DOTALL | re.MULTILINE))
EXPECTED = {
    "requests/total": 120,
    "throughput/requests_per_s": 1,
    "input_len/mean": 1000,
    "output_len/mean": 21,
    "requests/prefix_cache_hit_rate": 0.25,
    "latency/ttft_ms": 210,
    "latency/tpot_ms": 25,
    "latency/e2e_s": (0.12 + 10 * 0.02 + 0.3 + 30 * 0.03) / 2,
    "low/latency/ttft_p99_ms": 250,
    "high/latency/ttft_p99_ms": 500,
    "load/replicas": 2,
    "load/running": 6,
    "load/kv_usage": 0.25,
}


def samples(dump):
    return [each for family in text_string_to_metric_families(dump) for each in family.samples]


def as_one_file(folder):
    (folder / "metrics.txt").write_text(TEXT)


def as_a_file_each(folder):
    for time, dump in DUMPS.items():
        (folder / f"metrics-{time}.txt").write_text(dump)


def as_a_reply_of_prometheus(folder):
    series = {}
    for time, dump in DUMPS.items():
        for each in samples(dump):
            labels = each.labels | {"__name__": each.name, "instance": "a:8000", "job": "vllm"}
            series.setdefault(json.dumps(labels), []).append([int(time), str(each.value)])
    result = [{"metric": json.loads(labels), "values": values} for labels, values in series.items()]
    reply = {"status": "success", "data": {"resultType": "matrix", "result": result}}
    (folder / "day.json").write_text(json.dumps(reply))


@pytest.mark.parametrize("write", [as_one_file, as_a_file_each, as_a_reply_of_prometheus])
def test_its_figures_are_read(write, tmp_path):
    write(tmp_path)
    record = tc.describe_trace(tmp_path).to_record()
    assert {key: record[key] for key in EXPECTED} == pytest.approx(EXPECTED)
    assert record["latency/ttft_p99_ms"] is None  # only its bucket is known


def test_the_table_has_its_names_and_its_buckets():
    table, emitted = monitoring_tables()["vllm"], samples(next(iter(DUMPS.values())))
    wanted = [names[0] for name, names in {**table.counters, **table.gauges}.items() if name != "drafts"]
    wanted += [f"{names[0]}_sum" for names in table.histograms.values()]
    assert {*wanted, table.cache_info} <= {each.name for each in emitted}
    for name, bounds in table.buckets_s.items():
        own = {each.labels["le"] for each in emitted if each.name == f"{table.histograms[name][0]}_bucket"}
        assert sorted(map(float, own - {"+Inf"})) == bounds


def test_the_manual_queries_metrics_that_it_emits():
    manual = (Path(__file__).parents[2] / "docs/telemetry.md").read_text()
    assert [name for name in re.findall(r"vllm:\w+", manual) if f"\n{name}" not in TEXT] == []
