import re
import subprocess
import sys
from pathlib import Path

import pytest

from bench.report import percentile

ROOT = Path(__file__).parent.parent


def bench(*arguments, disk):
    command = [sys.executable, "-m", "bench", "--quick", "--disk", disk, *arguments]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "Traceback" not in done.stderr
    assert not list(disk.glob("bench-*"))
    return done.stdout


@pytest.mark.slow
@pytest.mark.timeout(1200)
def test_every_benchmark_runs_and_reports_beside_its_target(tmp_path):
    report = bench(disk=tmp_path)
    assert re.findall(r"^## (.+)", report, re.MULTILINE) == [
        "Machine",
        "Tap to toast: whole games",
        "Tap to toast: one edit a tap",
        "Taps a second: whole games",
        "Taps a second: one edit a tap",
        "Tap to toast with many open games",
        "Redis memory for an open game",
        "Timers",
        "Bot API calls",
        "Behind an onlooker's commands",
        "The sprint",
        "Sprints on pages",
        "The crowd",
        "Play during a backup",
    ]
    assert len(re.findall(r": (?:met|\*\*missed\*\*) \|", report)) == 20


@pytest.mark.slow
def test_the_profile_shows_the_bot_at_work(tmp_path):
    saved = tmp_path / "bot.prof"
    assert "intake.py" in bench("profile", "--output", saved, disk=tmp_path)
    assert saved.stat().st_size > 0


def test_a_percentile_is_the_value_at_the_nearest_rank():
    assert [percentile(range(100, 0, -1), percent) for percent in (50, 99, 100)] == [50, 99, 100]
    assert percentile([7, 3], 95) == 7
