"""Each screen's job, in Chromium. No test may log an error, or ask for anything beyond the server."""

import csv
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

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")
expect.set_options(timeout=120_000)


@pytest.fixture(scope="module")
def browsing(serving):
    with serving("serve") as client, sync_playwright() as playwright:
        yield (
            playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET, env=os.environ),
            str(client.base_url),
        )


@pytest.fixture
def page(browsing):
    browser, url = browsing
    with browser.new_context(base_url=url, permissions=["clipboard-read", "clipboard-write"]) as context:
        page, faults = context.new_page(), []
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error))
        page.on(
            "request", lambda each: each.url.startswith((url, "blob:", "data:")) or faults.append(each.url)
        )
        yield page
        assert not faults


def answer(page):
    return page.locator("#answer:not(.stale) h1")


def downloaded(page, button):
    with page.expect_download(timeout=120_000) as download:
        page.get_by_role("button", name=button).last.click()
    return Path(download.value.path())


def test_the_answer_follows_the_keyboard_and_survives_a_reload(page):
    page.goto(f"/#fit?model={MODEL}&device=H100")
    expect(answer(page)).to_contain_text("fits on 1 × H100")
    page.get_by_label("Number of devices", exact=True).focus()
    for key in ("2", "Tab", "Tab", "8"):
        page.keyboard.press(key)
    record = tc.simulate(MODEL, device="H100", num_devices=2, concurrency=8).to_record()
    for _ in range(2):
        expect(answer(page)).to_contain_text(
            f"time to first token (TTFT) of {show(record['latency/ttft_ms'])} ms"
        )
        expect(page.locator("figure .bars").first).to_be_visible()
        expect(page.locator("figure .errorbar").first).to_be_attached()
        page.reload()
    [row] = csv.DictReader(downloaded(page, "Download CSV").read_text().splitlines())
    assert float(row["latency/tpot_ms"]) == record["latency/tpot_ms"]
    expect(page.locator("#take pre")).to_have_text(
        f"tcast simulate {MODEL} --device H100 --num-devices 2 --concurrency 8"
    )


def test_an_error_is_beside_its_field_and_text_stays_text(page):
    page.goto(f"/#fit?model={MODEL}&device=H100&price_per_hour=2&currency=<img src=x>")
    expect(page.locator(".highlights")).to_contain_text("<img src=x>")
    page.get_by_label("Users at once").fill("<b>many")
    expect(page.locator("label:has([name=concurrency]) .error")).to_contain_text("not '<b>many'")
    expect(page.locator("[name=concurrency]")).to_have_value("<b>many")
    expect(answer(page)).to_have_count(0)


def test_every_error_is_marked(page):
    page.goto(f"/#fit?model={MODEL}&device=H100&concurrency=0&num_devices=0")
    for name in ("concurrency", "num_devices"):
        expect(page.locator(f"label:has([name={name}]) .error")).to_contain_text("positive integer")


def test_a_launch_line_is_pasted_on_a_dark_phone(page):
    page.set_viewport_size({"width": 375, "height": 700})
    page.emulate_media(color_scheme="dark")
    page.goto(f"/#fit?model={MODEL}&device=H100&num_devices=1")
    page.get_by_text("Paste a launch line").click()
    page.get_by_label("Launch line").fill(f"vllm serve {MODEL} -tp 4")
    expect(answer(page)).to_contain_text("4 × H100 (tp4)")
    expect(page.locator("figure .bars").first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    expect(page.locator("body")).to_have_css("background-color", "rgb(11, 18, 32)")


def test_devices_are_compared_on_speed_against_cost(page):
    page.goto(f"/#hardware?model={MODEL}&offers.0.device=H100&offers.0.price=3&currency=EUR")
    page.get_by_role("button", name="Add a device").click()
    expect(page.locator(".row .error")).to_contain_text("H100 is also in an earlier row")
    page.locator("[name='offers.1.device']").select_option("A100")
    page.locator("[name='offers.1.price']").fill("0.5")
    expect(answer(page)).to_have_text(re.compile("fastest on 1 × H100.*cheapest on A100"))
    expect(page.locator("figure", has_text="Speed for a user against cost")).to_contain_text("EUR")


def test_a_plan_has_odds_and_commands_to_copy_and_can_be_cancelled(page):
    page.goto("/#plan")
    page.get_by_role("button", name="Find plans").click()
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#status")).to_have_text("Cancelled.")
    page.goto(f"/#plan?model={MODEL}&request_rate=2&max_tpot_ms=30&offers.0.device=H100&disaggregate=false")
    expect(answer(page)).to_contain_text("is 1 × H100")
    expect(page.locator("header")).to_contain_text("% that the limits hold")
    page.locator("#answer").get_by_role("button", name="Copy").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert f"vllm serve {MODEL}" in page.evaluate("navigator.clipboard.readText()")


def test_a_fleet_is_uploaded_edited_and_downloaded(page, tmp_path):
    (tmp_path / "ours.yaml").write_text(
        f"services: [{{name: Chat, model: {MODEL}, input_len: 500, output_len: 20, peak_rate: 5}}]\n"
        "hardware: [{device: H100, rent_per_hour: 3}]\npolicy: {quarters: 1, currency: USD}"
    )
    page.goto("/#fleet")
    page.get_by_label("upload your own workbook").set_input_files(tmp_path / "ours.yaml")
    expect(page.locator("[name='services.0.name']")).to_have_value("Chat")
    page.locator("summary", has_text="H100").click()
    price = page.get_by_label("Rent for a device-hour")
    price.fill("cheap")
    price.press("Enter")
    expect(price).to_have_attribute("aria-invalid", "true")
    price.fill("2")
    price.press("Enter")
    expect(answer(page)).to_contain_text("35,040 USD")  # 8 devices for 2,190 hours
    with downloaded(page, "Download the workbook").open("rb") as file:
        assert 35_040 in {
            cell for row in openpyxl.load_workbook(file, data_only=True)["Summary"].values for cell in row
        }


def test_a_changed_copy_of_a_device_is_set_beside_it(page):
    page.goto(f"/#devices?device=H100&model={MODEL}")
    page.get_by_role("link", name="A100", exact=True).click()
    expect(page.get_by_label("Memory speed")).to_have_attribute("placeholder", "2039")
    page.get_by_label("Power").fill("500")
    page.get_by_label("Memory speed").fill("3000")
    expect(answer(page)).to_contain_text("fastest on 1 × changed A100.yaml")
    expect(page.locator("#take pre")).to_contain_text(
        '"extends":"A100","memory":{"bandwidth_gb_s":3000},"power_w":500'
    )


def test_a_fine_tune_that_does_not_fit_is_made_to(page):
    page.goto(f"/#train?model={MODEL}&device=H100&method=full")
    expect(answer(page)).to_contain_text("with method lora")
    page.get_by_label("What is trained").select_option("lora")
    record = tc.train(MODEL, device="H100", method="lora").to_record()
    expect(answer(page)).to_contain_text(f"a step of {show(record['training/step_s'])} s")
    expect(page.locator("#take pre")).to_have_text(f"tcast train {MODEL} --device H100 --method lora")
    with downloaded(page, "Download the workbook").open("rb") as workbook:
        assert openpyxl.load_workbook(workbook).sheetnames[0] == "Summary"
    page.get_by_label("Tokens in a sequence").fill("many")
    expect(page.get_by_label("Tokens in a sequence")).to_have_attribute("aria-invalid", "true")


def test_a_running_server_is_advised_from_its_telemetry(page, tmp_path):
    rows = [f"2026-12-14 0{rate}:00:00,{rate},{500 * rate},{40 * rate}" for rate in (1, 3)]
    (tmp_path / "g.csv").write_text("\n".join(["Time,Requests/s,Prompt tokens/s,Output tokens/s", *rows]))
    page.goto("/#advise")
    page.get_by_label("Launch line").fill(f"vllm serve {MODEL} --max-num-seqs 4 --port 9000")
    page.get_by_label("Upload its telemetry").set_input_files(tmp_path / "g.csv")
    expect(page.get_by_label("Tokens in a prompt")).to_have_value("")
    page.get_by_role("button", name="Advise").click()
    expect(answer(page)).to_contain_text(re.compile("times its current 3.00.*max_num_seqs is 4"))
    expect(page.locator("#answer pre")).to_contain_text(re.compile(r"--max-num-seqs \d\d+ --port 9000"))
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("upload it again")
