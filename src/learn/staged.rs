//! Long work that can be set aside midway, so that one thread can cancel it.
//!
//! A future serves only as a function that can be resumed: nothing here waits, and there is no runtime.

use crate::diagnostic::Result;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

/// Work that stops at each [`pause`]. Dropping it cancels it.
pub type Staged<'a, T> = Pin<Box<dyn Future<Output = Result<T>> + 'a>>;

/// Ends a stage.
pub fn pause() -> impl Future<Output = ()> {
    let mut has_paused = false;
    std::future::poll_fn(
        move |_| if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending },
    )
}

/// Does the next stage, and gives the result if that was the last.
pub fn next_stage<W: Future + ?Sized>(work: Pin<&mut W>) -> Option<W::Output> {
    match work.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => Some(result),
        Poll::Pending => None,
    }
}

/// Does every stage.
pub fn complete<W: Future>(work: W) -> W::Output {
    let mut work = pin!(work);
    loop {
        if let Some(result) = next_stage(work.as_mut()) {
            return result;
        }
    }
}
