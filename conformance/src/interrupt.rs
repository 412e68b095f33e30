//! Ctrl-C. Nothing is killed from the handler: work stops at its next check, and children die as they are dropped.

use std::sync::atomic::{AtomicBool, Ordering};

static REQUESTED: AtomicBool = AtomicBool::new(false);

/// Turns Ctrl-C, SIGTERM and SIGHUP into a request to stop.
pub fn watch() -> Result<(), ctrlc::Error> {
    ctrlc::set_handler(|| REQUESTED.store(true, Ordering::Relaxed))
}

pub fn requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}
