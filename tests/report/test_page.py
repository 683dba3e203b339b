"""Pages are opened in headless Chromium, with a script added that tells what became of them."""

import html
import json
import os
import re
import shutil
import subprocess

import pytest

from tensor_cast.cli.main import main

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
MODEL = "Qwen/Qwen3-8B"
MARKUP = "</script><img src=x onerror=alert(1)><a href='x'>é</a>"
BEFORE = (
    "<script>const faults = []; addEventListener('error', (event) => faults.push(event.message));</script>"
)
AFTER = """<script>addEventListener("load", () => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const heading = all("th").find((cell) => cell.textContent.startsWith("Output"));
  heading?.click(); heading?.click();
  const rows = [...(heading?.closest("table").tBodies[0].rows ?? [])];
  document.documentElement.textContent = JSON.stringify({
    faults, answer: all("h1")[0].textContent, last: all("dd.command")[0].textContent,
    marks: all("figure").map((figure) => figure.querySelectorAll(".point, .js-line").length),
    sorted: rows.map((row) => row.cells[heading.cellIndex].dataset.value),
    cells: all("td").map((cell) => cell.textContent), foreign: all("body img, body a[href], [src]").length,
  });
});</script>"""

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")


def opened(tmp_path, *arguments):
    path = tmp_path / "report.html"
    assert main([*arguments, "--output", str(path)]) == 0
    path.write_text(path.read_text().replace("<body>", "<body>" + BEFORE, 1) + AFTER)
    flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]
    flags += [
        "--disable-background-networking",
        "--disable-component-update",
        f"--user-data-dir={tmp_path}/user",
    ]
    flags += ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    dump = subprocess.run(
        [CHROMIUM, *flags, "--dump-dom", path.as_uri()], capture_output=True, text=True, timeout=120
    )
    seen = json.loads(html.unescape(re.search(r"\{.*\}", dump.stdout)[0]))
    assert (seen["faults"], seen["foreign"]) == ([], 0)
    assert seen["last"].startswith(f"tcast {arguments[0]} ")
    return seen


@pytest.mark.parametrize(
    ("arguments", "charts"),
    [
        (["simulate", MODEL, "--device", "H100", "A100", "--num-devices", "2"], 8),
        (["plan", MODEL, "--device", "H100", "--num-devices", "2", "--max-tpot-ms", "20"], 2),
        (["replay", MODEL, "--device", "H100", "--request-rate", "10", "--num-requests", "100"], 4),
    ],
    ids=["simulate", "plan", "replay"],
)
def test_a_page_leads_with_the_answer_and_draws_every_chart(tmp_path, arguments, charts):
    seen = opened(tmp_path, *arguments)
    assert MODEL in seen["answer"]
    assert len(seen["marks"]) == charts
    assert all(seen["marks"])


def test_a_sweeps_table_sorts_by_value_and_text_stays_text(tmp_path):
    device = tmp_path / "<a href='x'>.yaml"
    device.write_text("extends: H100")
    rows = [{"note": MARKUP, "device": str(device), "concurrency": clients} for clients in (8, 1, 64)]
    (tmp_path / "rows.json").write_text(json.dumps(rows))
    seen = opened(tmp_path, "sweep", str(tmp_path / "rows.json"), "--model", MODEL)
    rates = list(map(float, seen["sorted"]))
    assert len(rates) == 3
    assert rates == sorted(rates, reverse=True)
    assert MARKUP in seen["cells"]
    assert all(seen["marks"])
