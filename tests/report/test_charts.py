import tensor_cast as tc
from tensor_cast.report import charts


def colours_of(names):
    record = tc.simulate("Qwen/Qwen3-8B", device="H100").to_record()
    records = [record | {"note": name} for name in names]
    figure = charts.scatter("", records, "concurrency", "latency/ttft_ms", lambda each: each["note"])
    return {trace["name"]: trace["marker"]["color"] for trace in figure["data"]}


def test_a_series_keeps_its_colour_at_any_rank_and_shares_it_with_no_other():
    names = [f"{count} × H100" for count in range(1, 13)]
    assert colours_of(names) == colours_of(reversed(names))
    assert len(set(colours_of(names).values())) == len(names)


def test_a_bar_that_overflows_is_crossed_at_its_capacity():
    bar, line = charts.bars("", "GiB", {"L4": {"Weights": 61}}, {"L4": 22})["data"]
    assert (bar["x"], line["x"], line["y"]) == ([61], [22], ["L4"])
