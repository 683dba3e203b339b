"""What the server makes of the text in the page's forms."""

import re
from pathlib import Path

import pytest

from tensor_cast.fleets.fleet_plan import EXAMPLE
from tensor_cast.fleets.fleet_reading import read_forecast
from tensor_cast.server.page.answers import answer, fleet_file
from tensor_cast.server.page.form_questions import question_of
from tensor_cast.server.page.screens import screens
from tensor_cast.server.page.typed_form import TypedForm
from tensor_cast.server.running import question_progress

MODEL = "Qwen/Qwen3-8B"
FIT = {"model": MODEL, "device": "H100"}
STORED_FLEET = Path(__file__).parents[1] / "release/format_2/fleet.yaml"


@pytest.fixture(autouse=True)
def progress(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    counts = []
    token = question_progress.set(lambda done, total: counts.append(done))
    yield counts
    question_progress.reset(token)


def ask(screen, values, **state):
    return answer({"screen": screen, "values": values, **state})


def errors_of(screen, values, **state):
    return {error["path"]: error["message"] for error in ask(screen, values, **state)["errors"]}


@pytest.mark.parametrize(
    ("screen", "path", "text", "value"),
    [
        ("fit", "input_len", "1,000", 1000),
        ("fit", "input_len", "4k", 4000),
        ("fit", "price_per_hour", "$2.5", 2.5),
        ("fit", "price_per_hour", "2,5", 2.5),
        ("fit", "price_per_hour", "0,125", 0.125),
        ("fit", "model", f"  {MODEL} ", MODEL),
        ("train", "train_tokens", "10B", 10**10),
        ("plan", "max_num_batched_tokens", "2,048", [2048]),
        ("plan", "max_num_batched_tokens", "2048,8192", [2048, 8192]),
        ("plan", "max_num_batched_tokens", "2,048, 8k", [2048, 8000]),
        ("fleet", "hardware.0.buy_price", "260,000", 260_000),
        ("fleet", "services.0.growth", "20%", 0.2),
    ],
)
def test_text_is_read_as_people_write_it(screen, path, text, value):
    assert TypedForm(screens()[screen], {path: text}).values == {path: value}


def test_every_error_of_a_fleet_is_at_its_cell():
    wrong = {"hardware.0.buy_price": "262.500", "services.1.curve": "Nights", "services.7.name": "New"}
    errors = errors_of("fleet", screens()["fleet"].example | wrong | {"services.5.name": ""})
    assert "decimals or thousands" in errors["hardware.0.buy_price"]
    assert "no curve 'Nights'" in errors["services.1.curve"]
    assert errors["services.7.model"] == "Fill this in."


@pytest.mark.parametrize(
    ("values", "path", "words"),
    [
        ({"num_devices": "100000"}, "num_devices", "at most 2048 of H100 can be linked; use fewer."),
        ({"price_per_hour": "€2", "currency": "USD"}, "price_per_hour", "in € and the currency is USD"),
        ({"device": "H1000"}, "device", "choose one from the list"),
        ({"from_command": f"vllm serve {MODEL} --tp 2"}, "from_command", "vLLM spells --tp with one dash"),
    ],
)
def test_an_error_is_at_its_field_in_the_pages_words(values, path, words):
    assert words in errors_of("fit", FIT | values)[path]


def test_a_part_of_a_models_name_is_completed():
    [error] = ask("fit", FIT | {"model": "Llama-3.3-70B"})["errors"]
    assert error["remedies"][0]["changes"] == {"model": "meta-llama/Llama-3.3-70B-Instruct"}
    assert "tcast" not in error["message"]


def test_a_value_that_overrides_the_launch_line_is_named_in_the_answer():
    reply = ask("fit", FIT | {"from_command": f"vllm serve {MODEL} --max-num-seqs 8", "max_num_seqs": "4"})
    assert "“Max num seqs” is 4, where the launch line has 8." in reply["answer"]["html"]


def test_a_rate_beside_a_trace_has_a_button_that_clears_it():
    values = {"model": MODEL, "offers.0.device": "H100", "request_rate": "3", "trace": "a.csv"}
    [error] = ask("plan", values, files={"a.csv": "arrival_s,input_len,output_len\n0,9,9\n1,9,9"})["errors"]
    assert (error["path"], error["remedies"][0]["changes"]) == ("request_rate", {"request_rate": ""})


def test_an_image_model_is_answered_on_the_fields_of_the_example():
    reply = ask("fit", screens()["fit"].example | {"model": "black-forest-labs/FLUX.1-dev"})
    assert "images an hour" in reply["answer"]["html"]
    assert reply["notes"]["concurrency"]["text"].startswith("This is not used")


def test_no_plan_has_no_download_and_its_remedy_gets_one(progress):
    values = {"model": MODEL, "offers.0.device": "H100", "num_devices": "1", "max_tpot_ms": "2"}
    refused = ask("plan", values)["answer"]
    assert not refused["downloads"]
    assert len(progress) > 1
    assert progress == sorted(progress)
    [remedy] = refused["remedies"]
    assert ask("plan", values | remedy["changes"])["answer"]["downloads"].keys() == {"csv", "xlsx"}


@pytest.mark.parametrize("file", [EXAMPLE, STORED_FLEET])
def test_an_uploaded_fleet_is_the_same_fleet_in_the_form(file):
    values = fleet_file({"files": {"ours.yaml": file.read_text()}})["values"]
    source = question_of(TypedForm(screens()["fleet"], values)).body["source"]
    assert read_forecast(source).to_mapping() == read_forecast(str(file)).to_mapping()


def test_no_two_controls_of_a_screen_have_the_same_label():
    for name, screen in screens().items():
        labels = [(re.match(r"(\w+\.)?", path)[0], each.label) for path, each in screen.controls.items()]
        assert len(set(labels)) == len(labels), name


def test_a_link_never_holds_a_key():
    plain = "vllm serve Qwen/Qwen3-8B"
    assert ask("plan", {"from_command": plain}, is_asked=False)["line_in_link"] == plain
    withheld = ask("plan", {"from_command": f"{plain} --api-key hunter2"}, is_asked=False)["line_in_link"]
    assert "hunter2" not in withheld
    errors = ask("plan", {"from_command": withheld}, is_asked=False)["errors"]
    assert errors[0]["path"] == "from_command" and "paste it again" in errors[0]["message"]
