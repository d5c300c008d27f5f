//! Standard output, and the signals that must neither cut a line of it nor lose a run.

use std::io::{self, Write};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, Once, PoisonError};

use crate::Result;
use crate::text::write_now;

/// Set by the first of SIGINT, SIGTERM and SIGHUP.
pub(super) static STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// What a signal has to wait for.
struct Busy {
    is_searching: bool,
    is_writing: bool,
    writes: u64,
}

fn busy() -> MutexGuard<'static, Busy> {
    static BUSY: Mutex<Busy> =
        Mutex::new(Busy { is_searching: false, is_writing: false, writes: 0 });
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
        busy().is_searching = true;
        Self::guarded()
    }

    /// Writes a program's whole output.
    pub fn print(text: &str) -> Result {
        write_now(&mut io::stdout(), text.as_bytes())
    }
}

impl Drop for Stdout {
    fn drop(&mut self) {
        busy().is_searching = false;
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        die_if_signalled_and(|busy| !busy.is_searching);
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

/// No handler is installed. Each signal is only put off, and then does what it would have done.
#[cfg(unix)]
mod signals {
    use std::sync::OnceLock;
    use std::sync::atomic::Ordering::Relaxed;
    use std::thread::{self, sleep};
    use std::time::{Duration, Instant};

    use nix::sys::signal::{SigSet, Signal, raise};

    use super::{STOP, busy, die_if_signalled_and};

    static FIRST: OnceLock<Signal> = OnceLock::new();

    pub fn pass_on() {
        if let Some(&signal) = FIRST.get() {
            let _ = (SigSet::from(signal).thread_unblock(), raise(signal));
        }
    }

    /// Linux queues a blocked signal even if it is ignored, as under `nohup`. Other systems drop it.
    fn is_ignored(signal: Signal) -> bool {
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
        let mask = mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok());
        mask.is_some_and(|mask| mask >> (signal as u32 - 1) & 1 == 1)
    }

    pub fn guard() {
        let signals = SigSet::from_iter([Signal::SIGINT, Signal::SIGTERM, Signal::SIGHUP]);
        let next = move || std::iter::from_fn(|| signals.wait().ok()).find(|&it| !is_ignored(it));
        let listen = move || {
            let Some(signal) = next() else { return };
            let (_, first_came) = (FIRST.set(signal), Instant::now());
            STOP.store(true, Relaxed);
            if thread::Builder::new().spawn(wait_for_output).is_ok() {
                // `timeout` sends each signal twice, to the process and to its group.
                while next().is_some() && first_came.elapsed() < Duration::from_millis(100) {}
            }
            pass_on();
        };
        if signals.thread_block().is_ok() && thread::Builder::new().spawn(listen).is_err() {
            let _ = signals.thread_unblock();
        }
    }

    fn wait_for_output() {
        let (mut writes, mut since) = (0, Instant::now());
        loop {
            // A reader that has stalled must not keep the process alive.
            let has_stalled = since.elapsed() > Duration::from_secs(1);
            die_if_signalled_and(|busy| has_stalled || !(busy.is_searching || busy.is_writing));
            sleep(Duration::from_millis(5));
            let busy = busy();
            if !busy.is_writing || busy.writes != writes {
                (writes, since) = (busy.writes, Instant::now());
            }
        }
    }
}

#[cfg(not(unix))]
mod signals {
    pub fn pass_on() {}

    pub fn guard() {}
}
