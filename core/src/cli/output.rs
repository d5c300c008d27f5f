//! Standard output that an interrupt does not cut in the middle of a line.

use std::io::{self, Write};
use std::sync::{Mutex, Once};

use crate::Result;
use crate::text::write_now;

/// Taken before each write, and for good by an interrupt, so that no new write begins.
static TURNSTILE: Mutex<()> = Mutex::new(());

/// Standard output. SIGINT and SIGTERM wait, for up to a second, until a `write_all` is through.
pub struct Stdout(());

impl Stdout {
    /// Takes over SIGINT and SIGTERM for the rest of the process.
    pub fn guarded() -> Self {
        static GUARD: Once = Once::new();
        // Without the guard only an interrupted run is worse off, and `report` names its cut line.
        GUARD.call_once(|| drop(guard()));
        Self(())
    }

    /// Writes a program's whole output.
    pub fn print(text: &str) -> Result {
        write_now(&mut io::stdout(), text.as_bytes())
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        drop(TURNSTILE.lock());
        io::stdout().write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

#[cfg(unix)]
fn guard() -> io::Result<()> {
    use std::thread::{Builder, sleep};
    use std::time::Duration;

    use signal_hook::consts::{SIGINT, SIGTERM};
    use signal_hook::{iterator::Signals, low_level::emulate_default_handler};

    let mut signals = Signals::new([SIGINT, SIGTERM])?;
    let on_signal = move || {
        let Some(signal) = signals.forever().next() else { return };
        // A reader that has stalled must not keep the process alive.
        let _ = Builder::new().spawn(move || {
            sleep(Duration::from_secs(1));
            emulate_default_handler(signal)
        });
        let _no_more_writes = (TURNSTILE.lock(), io::stdout().lock());
        let _ = emulate_default_handler(signal);
    };
    Builder::new().spawn(on_signal).map(drop)
}

#[cfg(not(unix))]
fn guard() -> io::Result<()> {
    Ok(())
}
