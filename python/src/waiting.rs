//! Does the engine's work on other threads, while the caller's waits without the GIL and listens for Ctrl-C.

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

pub const TICK: Duration = Duration::from_millis(50);

struct Pool {
    threads: ThreadPool,
    asked: usize,
    process: u32,
}

thread_local! {
    /// Each of Python's threads keeps its own, so that their calls do not queue.
    static POOL: Cell<Option<Pool>> = const { Cell::new(None) };
}

fn take_pool(asked: usize) -> PyResult<Pool> {
    let process = std::process::id();
    match POOL.take() {
        // A fork has none of its parent's threads to wait for, or to end.
        Some(pool) if pool.process != process => std::mem::forget(pool),
        Some(pool) if pool.asked == asked => return Ok(pool),
        _ => {}
    }
    let threads = ThreadPoolBuilder::new().num_threads(asked).build();
    Ok(Pool { threads: threads.map_err(|error| PyRuntimeError::new_err(error.to_string()))?, asked, process })
}

/// With 0 `threads` there is one for each core. If `tick` or a signal raises, the work is left to end by itself.
pub fn wait_for<T: Send + 'static>(
    py: Python,
    threads: usize,
    work: impl FnOnce() -> T + Send + 'static,
    mut tick: impl FnMut(Python) -> PyResult<()> + Send,
) -> PyResult<T> {
    let pool = take_pool(threads)?;
    let (sender, receiver) = channel();
    pool.threads.spawn(move || drop(sender.send(catch_unwind(AssertUnwindSafe(work)))));
    let outcome = py.detach(move || {
        loop {
            match receiver.recv_timeout(TICK) {
                Ok(outcome) => return PyResult::Ok(outcome),
                Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals().and_then(|()| tick(py)))?,
                Err(RecvTimeoutError::Disconnected) => unreachable!("the work always sends its outcome"),
            }
        }
    })?;
    POOL.set(Some(pool));
    Ok(outcome.unwrap_or_else(|panic| resume_unwind(panic)))
}
