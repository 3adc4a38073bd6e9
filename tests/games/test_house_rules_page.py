"""The worked examples of docs/house-rules.md, run as they are written, on fewer games."""

import re
import shlex
from pathlib import Path

import pytest
from typer.testing import CliRunner

from simcore.cli import app

PAGE = (Path(__file__).parents[2] / "docs" / "house-rules.md").read_text("utf-8")
OPENING, *SECTIONS = PAGE.split("\n## ")
EXAMPLES = {section.partition("\n")[0]: section for section in SECTIONS if "```sh" in section}


def block(text, language):
    return re.search(rf"```{language}\n(.*?)\n```", text, re.DOTALL)[1]


def run(command):
    result = CliRunner().invoke(app, shlex.split(command)[1:])
    assert result.exit_code == 0, result.output
    return " ".join(result.output.split())


@pytest.mark.parametrize("title", EXAMPLES)
def test_a_house_rule_is_played_and_judged(title, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    example, named = EXAMPLES[title], "for seat 4"
    if "```csv" in example:
        run(block(OPENING, "sh"))
        table = tmp_path / "house" / re.search(r"`(\w+\.csv)`", example)[1]
        header, row = block(example, "csv").splitlines()
        assert table.read_text("utf-8").startswith(header)
        table.write_text(f"{table.read_text('utf-8')}{row}\n", "utf-8")
        named = row.split(",")[1]
    assert named in run(f"{block(example, 'sh')} --games 40 --jobs 1")
