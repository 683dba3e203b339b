"""Each screen's job, in Chromium. No test may log an error, or ask for anything beyond the server."""

import csv
import json
import os
import re
import shutil
from pathlib import Path

import openpyxl
import pytest
from playwright.sync_api import expect, sync_playwright

import tensor_cast as tc
from tensor_cast.report.labels import show

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
MODEL = "Qwen/Qwen3-8B"
FIT = f"/#fit?model={MODEL}&device=H100"
FLEET = (
    f"services: [{{name: Chat, model: {MODEL}, input_len: 500, output_len: 20, peak_rate: 5, tp: 1}}]\n"
    "hardware: [{device: L40S, rent_per_hour: 3}]\npolicy: {quarters: 1, currency: USD, power_cap_kw: 99}"
)

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")
expect.set_options(timeout=120_000)


@pytest.fixture(scope="module")
def tab(serving):
    """The tests share one tab, since a new one takes seconds to start and to compile Plotly."""
    with serving("serve") as client, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET, env=os.environ)
        url = str(client.base_url)
        page, faults = browser.new_context(base_url=url).new_page(), []
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.faults = faults
        page.on("pageerror", lambda error: faults.append(error))
        page.on(
            "request", lambda each: each.url.startswith((url, "blob:", "data:")) or faults.append(each.url)
        )
        yield page, url


@pytest.fixture
def page(tab):
    """The tab, as it is for someone who has never opened the page."""
    page, url = tab
    page.goto("about:blank")
    page.context.new_cdp_session(page).send(
        "Storage.clearDataForOrigin", {"origin": url.rstrip("/"), "storageTypes": "local_storage"}
    )
    page.unroute("**/page/*")
    page.set_viewport_size({"width": 1280, "height": 720})
    page.emulate_media(color_scheme="light")
    page.faults.clear()
    yield page
    assert not page.faults


def answer(page):
    return page.locator("#answer:not(.stale) h1")


def field(page, path):
    return page.locator(f"[id='{path}']")


def said(page, path):
    return field(page, f"{path}/said")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def downloaded(page, kind):
    with page.expect_download() as download:
        press(page, f"Download {kind}")
    return Path(download.value.path())


def search(page, path, text):
    field(page, path).fill(text)
    field(page, path).press("Enter")


def test_the_answer_follows_the_keyboard_and_survives_a_reload(page):
    page.goto(FIT)
    expect(answer(page)).to_contain_text("fits on 1 × H100")
    page.get_by_label("Number of devices", exact=True).focus()
    for key in ("2", "Tab", "8"):
        page.keyboard.press(key)
    record = tc.simulate(MODEL, device="H100", num_devices=2, concurrency=8).to_record()
    expect(answer(page)).to_contain_text(f"(TTFT) of {show(record['latency/ttft_ms'])} ms")
    page.reload()
    expect(answer(page)).to_contain_text(f"(TTFT) of {show(record['latency/ttft_ms'])} ms")
    expect(page.locator("figure .errorbar").first).to_be_attached()
    [row] = csv.DictReader(downloaded(page, "CSV").read_text().splitlines())
    assert float(row["latency/tpot_ms"]) == record["latency/tpot_ms"]
    command = page.locator("#command pre").inner_text()
    assert sorted(command.split(" --")) == [
        "concurrency 8",
        "device H100",
        "num-devices 2",
        f"tcast simulate {MODEL}",
    ]


def test_errors_are_beside_their_fields_and_text_stays_text(page):
    page.goto(f"{FIT}&price_per_hour=2&currency=<img src=x>")
    expect(page.locator(".highlights")).to_contain_text("<img src=x>")
    field(page, "num_devices").fill("0")
    field(page, "output_len").fill("<b>many")
    expect(said(page, "num_devices")).to_contain_text("“Number of devices” must be a positive integer")
    expect(said(page, "output_len")).to_contain_text("'<b>many' is not a number")
    expect(field(page, "output_len")).to_be_focused()
    expect(answer(page)).to_have_count(0)
    expect(page.get_by_role("button", name="Download")).to_have_count(0)


def test_a_launch_line_fills_the_fields_on_a_dark_phone(page):
    page.set_viewport_size({"width": 375, "height": 700})
    page.emulate_media(color_scheme="dark")
    page.goto(f"{FIT}&num_devices=1&kv_dtype=fp8")
    page.get_by_text("Or paste a launch line").click()
    field(page, "from_command").fill(f"vllm serve {MODEL} -tp 4")
    expect(answer(page)).to_contain_text("4 × H100 (tp4)")
    for path, text in {"model": MODEL, "num_devices": "4", "tp": "4", "kv_dtype": ""}.items():
        expect(field(page, path)).to_have_value(text)

    field(page, "num_devices").fill("8")
    expect(said(page, "num_devices")).to_contain_text("overrides the launch line, which has 4")
    expect(answer(page)).to_contain_text("8 × H100")
    field(page, "output_len").scroll_into_view_if_needed()
    expect(answer(page)).to_be_in_viewport()
    press(page, "Drop my value")
    expect(answer(page)).to_contain_text("4 × H100")
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    expect(page.locator("body")).to_have_css("background-color", "rgb(11, 18, 32)")

    assert "vllm+serve" in page.url
    field(page, "from_command").fill(f"vllm serve {MODEL} -tp 2 --api-key hunter2")
    assert "hunter2" not in page.url
    expect(answer(page)).to_contain_text("2 × H100")
    assert "hunter2" not in page.url and "left+out" in page.url


def test_lengths_from_before_give_way_to_a_workload(page):
    page.goto("/#plan")
    field(page, "input_len").fill("77")
    field(page, "workload").select_option("chat")
    expect(said(page, "input_len")).to_contain_text("From the kind of requests.")
    expect(field(page, "input_len")).to_have_value("11150")  # as in the workload's file
    assert "input_len" not in page.url


def test_a_remedy_is_a_button_and_a_switch_has_three_states(page):
    page.goto(f"/#fit?model={MODEL}&device=RTX_3060")
    expect(answer(page)).to_contain_text("does not fit")
    expect(page.locator("figure .legend").first).to_contain_text("Capacity")
    press(page, "Set “Engine” to llamacpp")
    expect(answer(page)).to_contain_text("fits on 1 × RTX_3060")
    page.locator("summary", has_text="More settings").click()
    page.get_by_text("llama.cpp", exact=True).click()
    for label, ending in {
        "Yes": "--flash-attention",
        "No": "--no-flash-attention",
        "(Left open)": "llamacpp",
    }.items():
        field(page, "flash_attention").select_option(label=label)
        expect(page.locator("#answer:not(.stale) #command pre")).to_have_text(re.compile(f" {ending}$"))


def test_a_device_is_added_blank_and_found_by_search(page):
    page.goto(f"/#hardware?model={MODEL}&offers.0.device=H100&offers.0.price=€3&currency=EUR")
    press(page, "Add a device")
    expect(field(page, "offers.1.device")).to_be_focused()
    expect(field(page, "offers.1.price")).to_have_value("")
    expect(answer(page)).to_contain_text("fits on 1 × H100")
    search(page, "offers.1.device", "rtx 4090")
    field(page, "offers.1.price").fill("0,25")
    expect(answer(page)).to_have_text(re.compile("fastest on 1 × H100.*cheapest on RTX_4090"))
    expect(page.locator("figure", has_text="Speed for a user against cost")).to_contain_text("EUR")


def test_a_newcomer_gets_from_a_models_name_to_a_command(page):
    page.goto("/#plan")
    page.evaluate("void Object.defineProperty(navigator, 'clipboard', {value: undefined})")
    search(page, "model", "qwen3 8b")
    press(page, "Find plans")
    press(page, "Cancel")
    expect(page.locator("#status")).to_have_text("Cancelled.")
    press(page, "Remove H200")
    field(page, "request_rate").fill("2")
    field(page, "percentile").fill("p90")
    press(page, "Find plans")
    expect(answer(page)).to_have_text(re.compile(f"{MODEL} is 1 × H100.*latencies are at percentile 90"))
    expect(page.locator("header")).to_contain_text("% that the limits hold")

    press(page, "Copy")  # with no clipboard, as over plain HTTP
    expect(page.locator("[data-done]")).to_be_visible()
    page.get_by_role("link", name="I already run a server").click()
    field(page, "from_command").clear()
    field(page, "from_command").press("ControlOrMeta+V")
    expect(field(page, "from_command")).to_have_value(re.compile(f"vllm serve {MODEL}"))

    page.get_by_role("link", name="Will it fit").click()
    expect(answer(page)).to_contain_text(f"{MODEL} fits")


def test_a_typed_fleet_outlives_a_reload_an_upload_and_a_slip(page, tmp_path):
    page.goto("/#fleet")
    page.locator("summary", has_text="Support chat").click()
    field(page, "services.0.name").fill("Help desk")
    expect(page.locator("summary", has_text="Help desk")).to_be_visible()
    page.get_by_role("link", name="What do I need?").click()
    page.reload()
    page.get_by_role("link", name="The fleet").click()
    page.locator("summary", has_text="Help desk").click()
    press(page, "Remove Help desk")
    expect(field(page, "services.0.name")).to_have_count(0)
    page.go_back()
    page.go_back()  # to an address that still has the service
    expect(field(page, "services.1.name")).to_be_attached()
    expect(field(page, "services.0.name")).to_have_count(0)
    press(page, "Undo")

    upload, file = page.get_by_label("Upload a workbook"), tmp_path / "ours.yaml"
    file.write_text(FLEET.replace("rent_per_hour: 3", "rent_per_hour: cheap"))
    upload.set_input_files(file)
    expect(page.locator(".failure")).to_have_text(re.compile("not taken.*cheap"))
    file.write_text(FLEET)
    upload.set_input_files(file)
    expect(field(page, "services.0.name")).to_have_value("Chat")
    expect(page.locator("form .warning")).to_contain_text("rated power of a host of L40S")
    press(page, "Undo")
    expect(field(page, "services.0.name")).to_have_value("Help desk")


def test_a_download_is_the_plan_that_is_shown_and_needs_no_server(page, tmp_path):
    (tmp_path / "ours.yaml").write_text(FLEET)
    page.goto("/#fleet")
    page.get_by_label("Upload a workbook").set_input_files(tmp_path / "ours.yaml")
    expect(field(page, "services.0.name")).to_have_value("Chat")
    press(page, "Plan the fleet")
    expect(answer(page)).to_contain_text("52,560 USD")  # 8 devices at 3 for 2,190 hours
    page.locator("summary", has_text="L40S").click()
    field(page, "hardware.0.rent_per_hour").fill("$2")
    expect(page.get_by_role("button", name="Download")).to_have_count(0)
    press(page, "Plan the fleet")
    expect(answer(page)).to_contain_text("35,040 USD")

    page.route("**/page/*", lambda route: route.abort())
    with downloaded(page, "Workbook").open("rb") as file:
        summary = openpyxl.load_workbook(file, data_only=True)["Summary"]
    assert 35_040 in {cell for row in summary.values for cell in row}
    page.get_by_label("Upload a workbook").set_input_files(tmp_path / "ours.yaml")
    expect(page.locator(".failure")).to_contain_text("The server did not answer")
    page.faults[:] = [fault for fault in page.faults if "ERR_FAILED" not in str(fault)]


def test_an_uploaded_config_leaves_the_link_with_its_model(page, tmp_path):
    (tmp_path / "mine.json").write_text(json.dumps({"model_type": "llama", "secret": "unreleased"}))
    page.goto("/#plan")
    page.get_by_label("Or upload its config.json").set_input_files(tmp_path / "mine.json")
    expect(page).to_have_url(re.compile("unreleased"))
    search(page, "model", MODEL)
    expect(page).not_to_have_url(re.compile("unreleased"))
    assert "unreleased" not in page.evaluate("JSON.stringify(localStorage)")


def test_a_changed_copy_of_a_device_is_set_beside_it(page):
    page.goto(f"/#devices?device=H100&model={MODEL}&memory/bandwidth_gb_s=4800")
    page.get_by_label("Search the devices").fill("a100")
    press(page, "A100")
    expect(page.get_by_label("Memory bandwidth")).to_have_value("2039")
    page.get_by_label("16-bit arithmetic").fill("624")
    expect(answer(page)).to_contain_text("fastest on 1 × changed A100.yaml")
    expect(page.locator("section", has_text="What differs")).to_contain_text(
        re.compile(r"312\s*624\s*\+100%")
    )
    expect(page.locator("#command pre")).to_contain_text('"matrix_tflops":{"bf16":624,"fp16":624}')


def test_a_fine_tune_that_does_not_fit_is_made_to(page):
    page.goto(f"/#train?model={MODEL}&device=H100&train_tokens=10M&price_per_hour=3&currency=USD")
    press(page, "Set “Training method” to lora")
    record = tc.train(MODEL, device="H100", method="lora").to_record()
    minutes = 10e6 / record["training/tokens_per_s_per_device"] / 60
    expect(answer(page)).to_contain_text(f"Training {MODEL} with LoRA fits")
    expect(answer(page)).to_contain_text(f"takes {show(minutes)} minutes and costs {show(minutes / 20)} USD")


def test_a_running_server_is_advised_from_its_telemetry(page, tmp_path):
    rows = [f"2026-12-14 0{rate}:00:00,{rate},{500 * rate},{40 * rate}" for rate in (1, 3)]
    (tmp_path / "g.csv").write_text("\n".join(["Time,Requests/s,Prompt tokens/s,Output tokens/s", *rows]))
    page.goto("/#advise")
    field(page, "from_command").fill(f"vllm serve {MODEL} --max-num-seqs 4 --port 9000")
    field(page, "traffic").set_input_files(tmp_path / "g.csv")
    expect(field(page, "input_len")).to_have_value("")
    press(page, "Advise")
    expect(answer(page)).to_contain_text(re.compile("times its current 3.00.*max_num_seqs is 4"))
    expect(page.locator("section", has_text="What to change")).to_contain_text("it gains +")
    expect(page.locator("#answer pre").first).to_contain_text(re.compile(r"--max-num-seqs \d\d+ --port 9000"))
    page.evaluate("localStorage.clear()")  # as in the browser of someone who was sent the link
    page.reload()
    expect(said(page, "traffic")).to_contain_text("upload it again")
