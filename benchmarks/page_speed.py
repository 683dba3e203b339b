"""Time a warm answer on the page, from a change to its words and to its charts, in Chromium.

python benchmarks/page_speed.py [--screenshot docs/page.png]
"""

import argparse
import shutil
import signal
import subprocess
import sys
from statistics import median

from playwright.sync_api import sync_playwright

CHANGES = [("concurrency", value) for value in (2, 9, 24, 40, 64)] + [
    ("num_devices", n) for n in (4, 8, 1, 2)
]
CHANGE = """async ([name, value]) => {
  const start = performance.now(), control = document.getElementById(name);
  const until = async (selector) => {
    while (!document.querySelector(selector)) await new Promise((resolve) => setTimeout(resolve, 2));
    return performance.now() - start;
  };
  control.value = value;
  control.dispatchEvent(new Event("input", { bubbles: true }));
  return [await until("#answer:not(.stale) h1"), await until("#answer:not(.stale) figure .errorbar")];
}"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--screenshot")
    args = parser.parse_args()
    command = [sys.executable, "-m", "tensor_cast.cli.main", "serve", "--port", "0"]
    with (
        subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server,
        sync_playwright() as playwright,
    ):
        try:
            browser = playwright.chromium.launch(
                executable_path=shutil.which("chromium"), args=["--disable-gpu"]
            )
            page = browser.new_page(viewport={"width": 1400, "height": 900})
            page.goto(next(line for line in server.stderr if "http://" in line).split()[-1])
            page.wait_for_selector("figure .errorbar", state="attached", timeout=120_000)
            page.wait_for_timeout(2000)
            if args.screenshot:
                page.screenshot(path=args.screenshot)
            times = [page.evaluate(CHANGE, change) for change in CHANGES]
        finally:
            server.send_signal(signal.SIGINT)
    for what, ms in zip(("words", "charts"), zip(*times, strict=True), strict=True):
        print(f"{what}: median {median(ms):.0f} ms, longest {max(ms):.0f} ms")


if __name__ == "__main__":
    main()
