"""Where a call's work is done: on the engine's threads, on the caller's, or by joblib's workers."""

import os
import threading
import uuid
from numbers import Integral
from typing import Any

import msgpack

from . import _engine
from .errors import refusal
from .own.code import OwnCode
from .own.statistic import OwnStatistic
from .parts import copied, texts_under
from .progress import Listener
from .request import to_json
from .table import Table

# Enough to even out the workers' loads and to move the bar, and few enough to cost little.
_TASKS_PER_WORKER = 8


class Order:
    """A call with its arguments, which another process can carry out to the same bits."""

    def __init__(self, name: str, table: Table | None, request: Any) -> None:
        self.name, self.table = name, table
        self.code = OwnCode(table, request)
        self.json = to_json(request, self.code)
        self.request = copied(request)
        self.token = uuid.uuid4()

    def __reduce__(self) -> tuple[Any, ...]:
        return Order, (self.name, self.table, self.request), {"token": self.token}

    def _job(self) -> _engine.Job:
        job = _engine.Job(self.name, self.code.traced(self._raw_table()), self.json, self.code.callbacks)
        for statistic in (own for own in self.code.callbacks if isinstance(own, OwnStatistic)):
            # `estimate` may have found the subjects by itself.
            plan = msgpack.unpackb(job.answer())["plan"] if self.name == "estimate" else self.request
            statistic.groups = next(iter(texts_under(plan, "groups")), None)
        return job

    def _raw_table(self) -> _engine.Table:
        return self.table._raw if self.table else _engine.Table.empty()

    def run(self, n_jobs: int | None, listener: Listener) -> bytes | _engine.Model:
        if n_jobs is not None and (not isinstance(n_jobs, Integral) or n_jobs == 0):
            raise refusal(
                "not-a-count", "n_jobs", f"n_jobs is {n_jobs!r}; use a number of workers, or -1 for one on each core."
            )
        if not self.code.callbacks:
            threads = (
                0 if n_jobs in (None, -1) else n_jobs if n_jobs > 0 else max(1, (os.cpu_count() or 1) + 1 + n_jobs)
            )
            return _engine.run(self.name, self._raw_table(), self.json, threads, listener)

        import joblib

        # A model's fits are needed here, and a record cannot carry one.
        workers = 1 if self.name in ("fit", "fitPlan") else joblib.effective_n_jobs(n_jobs)
        job = self._job()
        if workers > 1 and job.units > 1:
            self._share(job, n_jobs, workers, listener)
        else:
            job.finish(listener)
        return job.answer()

    def _share(self, job: _engine.Job, n_jobs: int | None, workers: int, listener: Listener) -> None:
        import joblib

        size = -(-job.units // (_TASKS_PER_WORKER * workers))
        starts = range(0, job.units, size)
        backend, _ = joblib.parallel.get_active_backend()
        parallel = joblib.Parallel(n_jobs, return_as="generator" if backend.supports_return_generator else "list")
        tasks = (joblib.delayed(_compute)(self, start, start + size) for start in starts)
        for start, records in zip(starts, parallel(tasks), strict=True):
            job.absorb(records)
            listener(min(job.units, start + size), job.units)


# A worker keeps its copy of the latest job, since setting one up may take as long as a unit.
_worker = threading.local()


def _compute(order: Order, start: int, end: int) -> bytes:
    if getattr(_worker, "token", None) != order.token:
        _worker.job, _worker.token = order._job(), order.token
    job: _engine.Job = _worker.job
    return job.compute(start, end)
