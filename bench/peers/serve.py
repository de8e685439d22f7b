"""Times a peer, or the native engine, for each line of JSON read, and answers with a line of JSON."""

import importlib
import json
import sys
import time
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
import resample_lab as rl
from resample_lab.casing import snake


def timed(work: Callable[[], Any], milliseconds: float) -> tuple[float, Any]:
    times: list[float] = []
    while sum(times) < milliseconds:
        start = time.perf_counter()
        answer = work()
        times.append(1000 * (time.perf_counter() - start))
    return min(times), answer


def reply_to(request: dict[str, Any]) -> tuple[float, Any]:
    if request["peer"] == "native":
        table, call = rl.Table(request["cells"]), getattr(rl, snake(request["call"]))
        best, result = timed(lambda: call(table, request["request"], n_jobs=1, progress=False), request["milliseconds"])
        return best, result._raw
    peer = getattr(importlib.import_module(request["peer"]), request["workload"])
    if request["peer"] == "analysis":
        return 0, peer()
    x, y = np.array(request["x"], float).T.copy(), np.array(request["y"], float)
    best, answer = timed(lambda: peer(x, y), request["milliseconds"])
    return best, list(map(float, answer))


warnings.simplefilter("ignore", rl.ResampleWarning)
for line in sys.stdin:
    best, answer = reply_to(json.loads(line))
    print(json.dumps({"milliseconds": best, "answer": answer}, allow_nan=False), flush=True)
