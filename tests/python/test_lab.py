"""The lab as a widget, and as a command."""

import subprocess
import sys
from pathlib import Path
from urllib.request import urlopen

import pytest
import resample_lab as rl


def test_every_lesson_has_an_answer_and_a_still_without_a_browser(root):
    lessons = [path.parent.name for path in (root / "www" / "lessons").glob("*/explore.js")]
    assert len(lessons) >= 20
    for lesson in lessons:
        lab = rl.lab(lesson)
        assert lab.result["answer"] and "NaN" not in lab.result["answer"], lesson
        assert "<img" in lab._still_html(), lesson


def test_a_frame_gives_the_textbooks_number_and_the_result_follows_the_settings(auto):
    lab = rl.lab("leave-one-out", data=auto, x="horsepower", y="mpg", degree=1)
    assert lab.result["stats"][0]["value"] == "24.23"
    lab.settings = {**lab.settings, "degree": 2}
    assert lab.result["stats"][0]["value"] == "19.25"


def test_the_workbench_answers_as_the_call_does(plain):
    lab = rl.lab("workbench", data=plain, target="y", seed=1)
    assert lab.result["estimate"]["value"] == rl.assess(plain, target="y", seed=1).estimate.value


@pytest.mark.parametrize(
    "lesson, settings, words",
    [("kfold", {}, "k-fold"), ("k-fold", {"folds": 5}, "folds"), ("k-fold", {"x": "absent", "y": "y"}, "absent")],
)
def test_a_mistake_is_refused_by_name(plain, lesson, settings, words):
    with pytest.raises(rl.Error, match=words):
        rl.lab(lesson, data=plain, **settings)


def test_the_command_serves_the_whole_lab_and_says_when_its_port_is_taken():
    command = [Path(sys.executable).with_name("resample-lab"), "--no-browser", "--port"]
    with subprocess.Popen([*command, "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            address = next(word for word in server.stdout.readline().split() if word.startswith("http://127.0.0.1"))
            assert b'src="resample-lab.js"' in urlopen(address).read()
            assert b"customElements" in urlopen(address + "resample-lab.js").read()
            second = subprocess.run([*command, address.strip("/").rpartition(":")[2]], capture_output=True, text=True)
            assert second.returncode == 1 and "in use" in second.stderr
        finally:
            server.terminate()
