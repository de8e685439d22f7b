"""Times a peer for each line of JSON read, and answers with a line of JSON."""

import importlib
import json
import sys
import time

import numpy as np

for line in sys.stdin:
    request = json.loads(line)
    peer = getattr(importlib.import_module(request["peer"]), request["workload"])
    x, y = np.array(request["x"], float).T.copy(), np.array(request["y"], float)
    times = []
    while sum(times) < request["milliseconds"]:
        start = time.perf_counter()
        answer = peer(x, y)
        times.append(1000 * (time.perf_counter() - start))
    print(json.dumps({"milliseconds": min(times), "answer": list(map(float, answer))}), flush=True)
