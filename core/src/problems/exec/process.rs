//! A shell command that cannot outlive this process.
//!
//! It runs in a process group of its own, which the terminal's Ctrl-C does not reach. A second shell
//! leads the group, and kills it when a pipe from here closes, as it does however this process ends.

use std::ffi::CString;
use std::io::{self, PipeReader, PipeWriter, pipe};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd};
use std::os::unix::ffi::OsStringExt;
use std::thread::sleep;
use std::time::{Duration, Instant};

use nix::fcntl::{FcntlArg, OFlag, fcntl};
use nix::poll::{PollFd, PollFlags, poll};
use nix::spawn::{PosixSpawnAttr, PosixSpawnFileActions, PosixSpawnFlags, posix_spawn};
use nix::sys::signal::{SigSet, Signal, killpg};
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};
use nix::unistd::Pid;

/// A running command. Neither of its pipes ever blocks.
pub(super) struct Process {
    /// Its standard input, until that is closed.
    pub input: Option<PipeWriter>,
    pub output: PipeReader,
    /// The command's shell, until it has been waited for.
    shell: Option<Pid>,
    leader: Pid,
    _lifeline: PipeWriter,
}

impl Process {
    pub fn start(command: &str) -> io::Result<Self> {
        let ((stdin, input), (output, stdout), (watched, lifeline)) = (pipe()?, pipe()?, pipe()?);
        fcntl(&input, FcntlArg::F_SETFL(OFlag::O_NONBLOCK))?;
        fcntl(&output, FcntlArg::F_SETFL(OFlag::O_NONBLOCK))?;
        // The leader holds the output open, so that the command never complains of a broken pipe.
        let streams = [watched.as_fd(), output.as_fd()];
        let leader = shell("read line; kill -s KILL 0", streams, Pid::from_raw(0))?;
        let shell = Some(shell(command, [stdin.as_fd(), stdout.as_fd()], leader)?);
        Ok(Self { input: Some(input), output, shell, leader, _lifeline: lifeline })
    }

    /// Sleeps until there is output, or room for input if it `has_more`, or `millis` have passed.
    pub fn poll(&self, has_more: bool, millis: u8) {
        let output = PollFd::new(self.output.as_fd(), PollFlags::POLLIN);
        // If this fails, the caller only looks too soon.
        let _ = match self.input.as_ref().filter(|_| has_more) {
            Some(input) => {
                poll(&mut [output, PollFd::new(input.as_fd(), PollFlags::POLLOUT)], millis)
            }
            None => poll(&mut [output], millis),
        };
    }

    /// Closes its input, and says how it ended, if it has by `latest`.
    pub fn finish(&mut self, latest: Instant) -> Option<String> {
        self.input = None;
        let ending = loop {
            match waitpid(self.shell?, Some(WaitPidFlag::WNOHANG)) {
                Ok(WaitStatus::StillAlive) if Instant::now() > latest => return None,
                Ok(WaitStatus::StillAlive) => sleep(Duration::from_micros(500)),
                Ok(WaitStatus::Exited(_, status)) => break format!("exited with status {status}"),
                Ok(WaitStatus::Signaled(_, signal, _)) => break format!("was killed by {signal}"),
                _ => break "ended".into(),
            }
        };
        self.shell = None;
        Some(ending)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = killpg(self.leader, Signal::SIGKILL);
        for process in self.shell.into_iter().chain([self.leader]) {
            let _ = waitpid(process, None);
        }
    }
}

/// Starts `script` in `group`, which is a new one if it is 0. The standard library's way would pass on
/// the signals that this process holds back.
fn shell(script: &str, [stdin, stdout]: [BorrowedFd; 2], group: Pid) -> io::Result<Pid> {
    let mut streams = PosixSpawnFileActions::init()?;
    streams.add_dup2(stdin.as_raw_fd(), 0)?;
    streams.add_dup2(stdout.as_raw_fd(), 1)?;
    let mut settings = PosixSpawnAttr::init()?;
    settings.set_pgroup(group)?;
    settings.set_sigmask(&SigSet::empty())?;
    settings.set_sigdefault(&Signal::SIGPIPE.into())?;
    settings.set_flags(
        PosixSpawnFlags::POSIX_SPAWN_SETPGROUP
            | PosixSpawnFlags::POSIX_SPAWN_SETSIGMASK
            | PosixSpawnFlags::POSIX_SPAWN_SETSIGDEF,
    )?;
    let environment = std::env::vars_os()
        .map(|(name, value)| CString::new([name.into_vec(), value.into_vec()].join(&b'=')))
        .collect::<Result<Vec<_>, _>>()?;
    let arguments = [c"sh", c"-c", &CString::new(script)?];
    Ok(posix_spawn("/bin/sh", &streams, &settings, &arguments, &environment)?)
}
