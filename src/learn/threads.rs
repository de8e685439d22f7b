//! Shares staged work among threads. Results come back in order, so they have the same bits on any number.

use super::staged::next_stage;
use crate::diagnostic::{Result, require};
use std::cell::RefCell;
use std::ops::Range;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

/// Lets another thread follow a job, and stop it. Its clones are the same control.
#[derive(Debug, Clone, Default)]
pub struct Control {
    is_stopped: Arc<AtomicBool>,
    units_done: Arc<AtomicUsize>,
}

thread_local! {
    /// That of the work on this thread. Work that its caller moves on stage by stage has none.
    static IN_FORCE: RefCell<Option<Control>> = const { RefCell::new(None) };
}

impl Control {
    /// Each thread gives up at the end of its stage, such as a tree or a fit, with the error `stopped`.
    pub fn stop(&self) {
        self.is_stopped.store(true, Ordering::Relaxed);
    }

    pub fn units_done(&self) -> usize {
        self.units_done.load(Ordering::Relaxed)
    }

    pub(crate) fn count_unit(&self) {
        self.units_done.fetch_add(1, Ordering::Relaxed);
    }

    /// Of several errors it gives the earliest task's, as one thread would.
    pub(crate) fn run_each<T: Send>(
        &self,
        tasks: Range<usize>,
        work: impl AsyncFn(usize) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        map(tasks, |task| {
            // A thread that waits for others takes up their tasks meanwhile, so controls can nest.
            let outer = IN_FORCE.replace(Some(self.clone()));
            let result = self.complete(work(task));
            IN_FORCE.set(outer);
            result
        })
    }

    fn complete<T>(&self, work: impl Future<Output = Result<T>>) -> Result<T> {
        let mut work = pin!(work);
        loop {
            require!(!self.is_stopped.load(Ordering::Relaxed), stopped(""));
            if let Some(result) = next_stage(work.as_mut()) {
                return result;
            }
        }
    }
}

/// Does the tasks of one unit: side by side if its job runs on threads, and otherwise in turn.
pub(crate) async fn each<T: Send>(
    tasks: Range<usize>,
    work: impl AsyncFn(usize) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    if let Some(control) = IN_FORCE.with_borrow(Clone::clone).filter(|_| threads() > 1 && tasks.len() > 1) {
        return control.run_each(tasks, work);
    }
    let mut results = Vec::with_capacity(tasks.len());
    for task in tasks {
        results.push(work(task).await?);
    }
    Ok(results)
}

#[cfg(not(target_arch = "wasm32"))]
pub(crate) use rayon::current_num_threads as threads;

#[cfg(target_arch = "wasm32")]
pub(crate) fn threads() -> usize {
    1
}

/// Tasks are handed out in order, since R's and Python's random streams can only be read forwards.
#[cfg(not(target_arch = "wasm32"))]
fn map<T: Send>(tasks: Range<usize>, work: impl Fn(usize) -> Result<T> + Sync) -> Result<Vec<T>> {
    use rayon::prelude::*;
    let has_failed = AtomicBool::new(false);
    let attempt = |task| (task, work(task).inspect_err(|_| has_failed.store(true, Ordering::Relaxed)));
    let mut results: Vec<_> =
        tasks.take_while(|_| !has_failed.load(Ordering::Relaxed)).par_bridge().map(attempt).collect();
    results.sort_unstable_by_key(|&(task, _)| task);
    results.into_iter().map(|(_, result)| result).collect()
}

#[cfg(target_arch = "wasm32")]
fn map<T>(tasks: Range<usize>, work: impl Fn(usize) -> Result<T>) -> Result<Vec<T>> {
    tasks.map(work).collect()
}
