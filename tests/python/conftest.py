"""Tables that the tests share. They run on the installed wheel, and read the checkout only for its data and its wasm."""

import json
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture
def auto():
    return pd.read_csv(ROOT / "data" / "Auto.csv", na_values="?").dropna().reset_index(drop=True)


@pytest.fixture
def plain():
    """Independent rows, with a target of each kind."""
    rng = np.random.default_rng(1)
    frame = pd.DataFrame(
        {"a": rng.normal(size=150), "b": rng.normal(size=150), "site": rng.choice(["north", "south", "west"], 150)}
    )
    frame["y"] = 2 * frame.a + (frame.site == "west") + rng.normal(size=150)
    frame["flag"] = (frame.a + rng.normal(size=150) > 0).astype(int)
    return frame


@pytest.fixture
def subjects():
    """Thirty subjects, each weighed eight times, whose traits give them away."""
    rng = np.random.default_rng(2)
    subject = np.repeat(np.arange(30), 8)
    frame = pd.DataFrame(
        {"subject": [f"s{own}" for own in subject], "trait": rng.normal(size=30)[subject], "dose": rng.normal(size=240)}
    )
    frame["weight"] = 3 * rng.normal(size=30)[subject] + frame.dose + rng.normal(scale=0.3, size=240)
    return frame.sample(frac=1, random_state=0).reset_index(drop=True)


@pytest.fixture(scope="session")
def in_wasm():
    """Makes calls in the npm package, on a dict of columns."""

    def ask(columns, calls):
        script = """
            import { text } from "node:stream/consumers";
            import init, * as lab from "resample-lab";
            await init();
            const { columns, calls } = JSON.parse(await text(process.stdin));
            const table = lab.Table.from(columns);
            console.log(JSON.stringify(calls.map(([call, request, alone]) => (alone ? lab[call](request) : lab[call](table, request)))));
        """
        question = json.dumps({"columns": columns, "calls": calls})
        done = subprocess.run(
            ["node", "--input-type=module", "-e", script],
            cwd=ROOT,
            input=question,
            capture_output=True,
            text=True,
            check=True,
        )
        return json.loads(done.stdout)

    return ask
