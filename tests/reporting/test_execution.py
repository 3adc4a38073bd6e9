import _thread

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from simcore.errors import InputError
from simcore.reporting.execution import NotebookFailed, execute
from simcore.reporting.parameters import Parameters


def notebook(folder, *cells):
    opening = [new_markdown_cell("# Title"), new_code_cell("games = 0", metadata={"tags": ["parameters"]})]
    nbformat.write(new_notebook(cells=[*opening, *cells]), folder / "a.ipynb")
    return folder / "a.ipynb"


def test_a_notebook_that_raises_is_reported_with_its_cause(tmp_path):
    path = notebook(tmp_path, new_code_cell("raise OSError(f'no room for {games} games')"))
    with pytest.raises(NotebookFailed, match="no room for 123 games"):
        execute(path, Parameters(games=123), lambda *_: None)


@pytest.mark.parametrize(
    ("content", "words"),
    [("[1", "not a notebook"), ("[]", "not a notebook"), (nbformat.writes(new_notebook()), "tagged `parameters`")],
)
def test_a_file_that_cannot_be_built_is_refused(tmp_path, content, words):
    (tmp_path / "a.ipynb").write_text(content)
    with pytest.raises(InputError, match=words):
        execute(tmp_path / "a.ipynb", Parameters(), print)


@pytest.mark.slow
def test_only_tagged_prose_is_published_and_ctrl_c_stops_a_notebook(tmp_path):
    tell = "print(f'Chess: {games} of 100 games', flush=True)"
    prose = [new_markdown_cell("Code."), new_markdown_cell("Limits.", metadata={"tags": ["appendix"]})]
    told = []
    blocks = execute(notebook(tmp_path, new_code_cell(tell), *prose), Parameters(games=77), lambda *it: told.append(it))
    assert [(block.markdown, block.in_appendix) for block in blocks] == [("# Title", False), ("Limits.", True)]
    assert (2, 5, "Chess: 77 of 100 games") in told

    path = notebook(tmp_path, new_code_cell(f"{tell}\nimport time\ntime.sleep(600)"))
    with pytest.raises(KeyboardInterrupt):
        execute(path, Parameters(games=77), lambda cell, cells, line: line and _thread.interrupt_main())
