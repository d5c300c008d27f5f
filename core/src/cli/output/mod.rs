//! Standard output, and the signals that must neither cut a line of it nor lose a run.

cfg_select! {
    unix => { mod signals; }
    _ => {
        mod signals {
            pub fn pass_on() {}

            pub fn guard() {}
        }
    }
}

use std::io::{self, Write};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, Once, PoisonError};
use std::time::Duration;

use crate::Result;
use crate::text::write_now;

/// Set by the first of SIGINT, SIGTERM and SIGHUP.
pub(super) static STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// What a signal has to wait for.
struct Busy {
    /// How long it waits for records that are still to come, if any are.
    patience: Option<Duration>,
    is_writing: bool,
    writes: u64,
}

fn busy() -> MutexGuard<'static, Busy> {
    static BUSY: Mutex<Busy> = Mutex::new(Busy { patience: None, is_writing: false, writes: 0 });
    BUSY.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Standard output. A signal waits until a write is through, unless that takes over a second.
pub struct Stdout(());

impl Stdout {
    /// Holds the signals back for the rest of the process. No other thread may be running.
    pub fn guarded() -> Self {
        static GUARD: Once = Once::new();
        GUARD.call_once(signals::guard);
        Self(())
    }

    /// The same for a batch that watches [`STOP`]. A signal then waits until this is dropped.
    pub(super) fn for_batch() -> Self {
        busy().patience = Some(Duration::MAX);
        Self::guarded()
    }

    /// The same for a program that reads such a batch's records. A signal waits for up to three seconds.
    pub fn lingering() -> Self {
        busy().patience = Some(Duration::from_secs(3));
        Self::guarded()
    }

    /// Writes a program's whole output.
    pub fn print(text: &str) -> Result {
        write_now(&mut io::stdout(), text.as_bytes())
    }
}

impl Drop for Stdout {
    fn drop(&mut self) {
        busy().patience = None;
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        die_if_signalled_and(|busy| busy.patience.is_none());
        busy().is_writing = true;
        let written = io::stdout().write_all(bytes);
        let mut busy = busy();
        (busy.is_writing, busy.writes) = (false, busy.writes + 1);
        written.map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

/// Ends the process by the signal that it has had, if it has had one.
pub(super) fn die_if_signalled() {
    die_if_signalled_and(|_| true);
}

fn die_if_signalled_and(is_ready: impl FnOnce(&Busy) -> bool) {
    // The lock is held meanwhile, so that no write begins.
    let busy = busy();
    if is_ready(&busy) {
        signals::pass_on();
    }
}
