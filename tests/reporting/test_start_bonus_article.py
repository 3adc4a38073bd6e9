import re
import subprocess
import sys

import pytest


@pytest.mark.slow
def test_the_advice_follows_a_planted_head_start(tmp_path):
    # Random bots ignore the score, so all of the head start must be taken back.
    settings = ["--bots", "random", "--players", "2", "--games", "1000", "--set", "seat_handicap=[0,150,0,0]"]
    command = [sys.executable, "-m", "simcore", "report", "start-bonus", "--jobs", "1", *settings]
    built = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert built.returncode == 0, built.stderr
    article = (tmp_path / "reports" / "start-bonus" / "README.md").read_text("utf-8")
    assert "**Sit second if you can.**" in article
    first, second = re.search(r"To even out the seats, start them on (\d+) and (\d+) VP", article).groups()
    assert abs(int(second) - int(first)) < 20
