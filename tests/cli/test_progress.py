import sys
import threading
from itertools import pairwise

import tensor_cast as tc
from tensor_cast.cli import progress
from tensor_cast.planner.workers import Runner


def test_the_share_of_a_search_never_falls_when_further_rounds_come():
    seen = []
    runner = Runner(None, lambda done, total: seen.append(done / total))
    for tasks in (3, 1, 40, 2):
        runner.run([(int, None)] * tasks)
    assert all(earlier <= later < 1 for earlier, later in pairwise(seen))
    runner.finish()
    assert seen[0] == 1 / 4 and seen[-1] == 1


def test_a_plan_reports_its_progress_up_to_its_end():
    seen = []
    tc.plan(
        "Qwen/Qwen3-8B", device="H100", num_devices=2, progress=lambda done, total: seen.append(done / total)
    )
    assert seen == sorted(seen) and seen[0] < 0.5 and seen[-1] == 1


def test_a_terminal_sees_the_stage_and_its_count(capsys, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr(progress, "PATIENCE_S", 0)
    with progress.ProgressLine().stage("Fitting [x]") as update:
        update(1500, 4000)
        for thread in threading.enumerate():
            if isinstance(thread, threading.Timer) and thread.interval == 0:
                thread.join()
    assert "Fitting [x]" in (shown := capsys.readouterr().err) and "1,500/4,000" in shown
