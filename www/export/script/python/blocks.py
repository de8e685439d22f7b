def blocks(data, n, block):
    """Resamples made of runs of rows, each from a random start, which wrap from the last row to the first."""
    every, length = np.arange(n), block["length"]
    by_time = in_time_order(data, block.get("time"), every)

    def resample():
        is_start = random.random(n) < 1 / length if block["type"] == "stationary" else every % length == 0
        start = np.maximum.accumulate(every * is_start)
        return by_time[(random.integers(n, size=n)[start] + every - start) % n]

    return lambda: ((resample(), None) for _ in range(block["repeats"]))
