//! Standard output that a signal does not cut in the middle of a line.

use std::io::{self, Write};
use std::sync::{Condvar, Mutex, Once};

use crate::Result;
use crate::text::write_now;

struct Busy {
    writing: bool,
    signalled: bool,
}

static BUSY: Mutex<Busy> = Mutex::new(Busy { writing: false, signalled: false });
static CHANGED: Condvar = Condvar::new();

/// Standard output. SIGINT, SIGTERM and SIGHUP wait, for up to a second, until a write is through.
pub struct Stdout(());

impl Stdout {
    /// Holds those signals back for the rest of the process. No other thread may be running.
    pub fn guarded() -> Self {
        static GUARD: Once = Once::new();
        GUARD.call_once(guard);
        Self(())
    }

    /// Writes a program's whole output.
    pub fn print(text: &str) -> Result {
        write_now(&mut io::stdout(), text.as_bytes())
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Ok(Ok(mut busy)) =
            BUSY.lock().map(|busy| CHANGED.wait_while(busy, |busy| busy.signalled))
        {
            busy.writing = true;
        }
        let written = io::stdout().write_all(bytes);
        if let Ok(mut busy) = BUSY.lock() {
            busy.writing = false;
            CHANGED.notify_all();
        }
        written.map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

/// Installs no handler, and only puts each signal off. So it then does what it would have done, which
/// is nothing if it was inherited as ignored.
#[cfg(unix)]
fn guard() {
    use nix::sys::signal::{SigSet, Signal, raise};

    let signals = SigSet::from_iter([Signal::SIGINT, Signal::SIGTERM, Signal::SIGHUP]);
    let pass_on = move || {
        while let (Ok(signal), Ok(mut busy)) = (signals.wait(), BUSY.lock()) {
            busy.signalled = true;
            // A reader that has stalled must not keep the process alive.
            let patience = std::time::Duration::from_secs(1);
            let waited = CHANGED.wait_timeout_while(busy, patience, |busy| busy.writing);
            let _ = (signals.thread_unblock(), raise(signal), signals.thread_block());
            if let Ok((mut busy, _)) = waited {
                busy.signalled = false;
                CHANGED.notify_all();
            }
        }
    };
    // Without the guard only an interrupted run is worse off, and `report` names its cut line.
    if signals.thread_block().is_ok() && std::thread::Builder::new().spawn(pass_on).is_err() {
        let _ = signals.thread_unblock();
    }
}

#[cfg(not(unix))]
fn guard() {}
