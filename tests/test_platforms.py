"""The package, the Makefile and the README name the same Pythons."""

import re
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
REQUIRED = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["requires-python"]
OLDEST, TOO_NEW = map(int, re.fullmatch(r">=3\.(\d+),<3\.(\d+)", REQUIRED).groups())
PHRASE = f"Python 3.{OLDEST} to 3.{TOO_NEW - 1}"


def test_the_readme_names_the_supported_pythons():
    assert PHRASE in " ".join((ROOT / "README.md").read_text("utf-8").split())


@pytest.mark.parametrize("minor", [OLDEST - 1, OLDEST, TOO_NEW - 1, TOO_NEW])
def test_make_refuses_other_pythons(minor, monkeypatch):
    check = re.search(r"-c '(.*version_info.*)'", (ROOT / "Makefile").read_text("utf-8"))[1]
    with monkeypatch.context() as patch, pytest.raises(SystemExit) as stopped:  # noqa: PT012
        patch.setattr(sys, "version_info", (3, minor, 1, "final", 0))
        exec(check)
    assert stopped.value.code == 0 if OLDEST <= minor < TOO_NEW else PHRASE in stopped.value.code
