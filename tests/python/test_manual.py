"""The manual's examples run, and the stubs describe the installed package."""

import re
import subprocess
import sys

import nbformat
import pytest
from nbclient import NotebookClient
from nbconvert import HTMLExporter

TYPED = """
import resample_lab as rl

answer = rl.assess({"y": [1.0]}, target="y", models=[{"type": "knn", "k": [1, 3]}], seed=1)
rows: int = answer.rows
rl.assess({"y": [1.0]}, targte="y")  # type: ignore[call-arg]
rl.cross_validate({"y": [1.0]}, target="y", models=[], scheme={"method": "kfold"})  # type: ignore[arg-type, misc]
answer.estimat  # type: ignore[attr-defined]
"""


@pytest.mark.filterwarnings("ignore::resample_lab.ResampleWarning")
@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_examples_of_a_page_run(root, page, monkeypatch, capsys):
    monkeypatch.chdir(root)
    exec("\n".join(re.findall(r"```python\n(.*?)```", (root / page).read_text("utf-8"), re.DOTALL)), {})
    assert "typically off by" in capsys.readouterr().out


def test_the_tour_runs_and_keeps_its_figures_when_exported(root, tmp_path):
    notebook = nbformat.read(root / "examples" / "tour.ipynb", 4)
    notebook.cells.append(
        nbformat.v4.new_code_cell('assert answer.plan["groups"] == "mouse" and answer.estimate.low > shuffled')
    )
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}, store_widget_state=False).execute()
    page, _ = HTMLExporter().from_notebook_node(notebook)
    for title in ("typically off by", "Resample Lab: k-fold"):
        assert "data:image/svg+xml" in page.partition(title)[2]


def run_module(folder, *arguments):
    done = subprocess.run([sys.executable, "-m", *arguments], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_stubs_match_the_engine(tmp_path):
    run_module(tmp_path, "mypy.stubtest", "resample_lab._engine")


def test_a_users_type_checker_knows_the_calls(tmp_path):
    (tmp_path / "typed.py").write_text(TYPED)
    run_module(tmp_path, "mypy", "--strict", "typed.py")
