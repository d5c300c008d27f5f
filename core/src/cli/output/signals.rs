//! Waits for SIGINT, SIGTERM and SIGHUP. No handler is installed: each is only put off, and then does
//! what it would have done.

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
    let signalled = Instant::now();
    let (mut writes, mut since) = (0, signalled);
    loop {
        // A reader that has stalled must not keep the process alive.
        let has_stalled = since.elapsed() > Duration::from_secs(1);
        die_if_signalled_and(|busy| {
            let is_patient = busy.patience.is_some_and(|patience| signalled.elapsed() < patience);
            has_stalled || !(is_patient || busy.is_writing)
        });
        sleep(Duration::from_millis(5));
        let busy = busy();
        if !busy.is_writing || busy.writes != writes {
            (writes, since) = (busy.writes, Instant::now());
        }
    }
}
