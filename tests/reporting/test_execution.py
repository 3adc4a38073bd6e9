import _thread
import json
import os
import subprocess
import sys
from pathlib import Path

import nbformat
import psutil
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

import simcore
from simcore.bots.files import load_profile
from simcore.errors import InputError, RunError
from simcore.games import get_game
from simcore.reporting import execution
from simcore.reporting.execution import execute, read_notebook
from simcore.reporting.parameters import Parameters

ARTICLE = """
from simcore.reporting import Article
article = Article("russian-railroads", rules=rules, overrides=overrides, bots=bots, games=games)
"""


def notebook(folder, *cells):
    opening = [new_markdown_cell("# Title"), new_code_cell("games = 0", metadata={"tags": ["parameters"]})]
    cells = [new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    folder.mkdir(exist_ok=True)
    nbformat.write(new_notebook(cells=[*opening, *cells]), folder / "a.ipynb")
    return folder / "a.ipynb"


def run(path, tell=print, **parameters):
    return execute(read_notebook(path), path.parent, Parameters(**parameters).values(path.parent), tell, svg=False)


def nested(levels):
    return [nested(levels - 1)] if levels else 0


def test_a_notebook_that_raises_is_reported_with_its_cause_and_no_parameter_is_run(tmp_path):
    typed = ['"+str(1/0)+"', "\\", "'''\n%time é"]
    path = notebook(tmp_path, f"assert overrides == {{'a': {typed!r}}}\nraise OSError(f'no room for {{games}} games')")
    with pytest.raises(RunError, match="no room for 123 games"):
        run(path, games=123, overrides={"a": tuple(typed)})


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("[1", "not a notebook"),
        ("[]", "not a notebook"),
        ("", "not a notebook"),
        (
            '{"nbformat": 4, "metadata": {}, "cells": [{"cell_type": "code", "metadata": {}, "source": 3}]}',
            "not a note",
        ),
        ("[" * 100_000, "nested more than 100 levels"),
        (json.dumps({**new_notebook(), "metadata": {"a": nested(100)}}), "nested more than 100 levels"),
        (nbformat.writes(new_notebook()), "tagged `parameters`"),
    ],
    ids=range(7),
)
def test_a_file_that_cannot_be_built_is_refused_by_name(tmp_path, content, words):
    (tmp_path / "a.ipynb").write_text(content)
    with pytest.raises(InputError, match=rf"a\.ipynb .*{words}"):
        read_notebook(tmp_path / "a.ipynb")


def test_stored_outputs_count_towards_the_size_and_are_dropped(tmp_path, monkeypatch):
    output = new_output("display_data", {"image/png": "A" * 10**6, "application/json": {"a": nested(50)}})
    path = notebook(tmp_path, new_code_cell("1", outputs=[output]))
    path.write_text(path.read_text(), "utf-8-sig")  # as Notepad saves it
    assert read_notebook(path).cells[2].outputs == []
    monkeypatch.setattr(execution, "MOST_MEGABYTES", 1)
    with pytest.raises(InputError, match=r"a\.ipynb is larger than a notebook may be: 1 MB"):
        read_notebook(path)


def test_the_help_waits_for_neither_polars_nor_numba():
    code = "import sys, simcore.cli; print({'polars', 'numba', 'papermill'} & {*sys.modules})"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"


@pytest.mark.slow
def test_no_text_is_lost_with_a_cells_outputs_and_tagged_prose_keeps_its_place(tmp_path):
    cells = [
        ARTICLE,
        "from IPython.display import clear_output\narticle.say('one')\nclear_output()",
        new_markdown_cell("two", metadata={"tags": ["article"]}),
        new_markdown_cell("Of the code."),
        "%%capture\narticle.say('three')",
        "for line in range(6_000):\n    display(line)\narticle.say('four')",
        new_markdown_cell("five", metadata={"tags": ["appendix"]}),
    ]
    said = [(block.markdown, block.in_appendix) for block in run(notebook(tmp_path, *cells)) if block.markdown]
    assert said == [(text, text == "five") for text in ("# Title", "one", "two", "three", "four", "five")]


@pytest.mark.slow
def test_a_notebook_runs_in_its_folder_and_typed_paths_keep_their_meaning(tmp_path, monkeypatch):
    said = "article.say(f'{open(\"club.txt\").read()} {article.rules.engineer_majority[0]} {article.bot}')"
    path = notebook(tmp_path / "club", ARTICLE, "article.simulate(games=20)", said)
    (path.parent / "club.txt").write_text("Tuesdays")
    (tmp_path / "house.toml").write_text('game = "russian-railroads"\nengineer_majority = [7, 3]\n')
    (tmp_path / "mine.toml").write_text('based_on = "standard"\n')
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("SIMCORE_DATA")
    result = simcore.report("club/a.ipynb", rules="house.toml", bots="mine.toml", out="out")
    assert f"Tuesdays 7 {Path('../mine.toml')}" in Path("out/a/README.md").read_text("utf-8")
    assert result.played[0].setup.bots[0] == load_profile(get_game("russian-railroads"), "mine.toml")
    assert sorted(os.listdir("club")) == ["a.ipynb", "club.txt"]
    assert any(Path("data/runs").iterdir())


@pytest.mark.slow
def test_progress_is_told_and_ctrl_c_leaves_no_kernel(tmp_path):
    tell = "import os, sys, time\nprint(f'Chess: {games} of 100 games {os.getpid()}', file=sys.stderr, flush=True)"
    told = []

    def stop(line):
        if "Chess" in line:
            told.append((line, psutil.Process(int(line.split()[-1]))))
            _thread.interrupt_main()

    with pytest.raises(KeyboardInterrupt):
        run(notebook(tmp_path, f"{tell}\ntime.sleep(600)"), stop, games=77)
    ((line, kernel),) = told
    assert line.startswith("cell 4 of 4. Chess: 77 of 100 games")
    assert psutil.wait_procs([kernel], timeout=60)[1] == []
