//! Runs numbered jobs on several threads, and hands on their output in order, as it is made.
//!
//! Threads take turns to read and to write, and otherwise work through short spans of jobs. A
//! span's length follows the time that jobs take. If one job is slow all the same, the calling
//! thread, which looks in every few milliseconds, passes on the output of the jobs before it and
//! gives the jobs after it back for other threads to take.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::{Error, Result, Threads};

const SPAN_TIME: Duration = Duration::from_micros(500);
const SWEEP_TIME: Duration = Duration::from_millis(20);
/// Threads pause while this much output waits for an earlier job.
const MAX_HELD_BYTES: usize = 32 << 20;

/// How a pipeline is going.
pub enum Status<'a> {
    /// So many jobs have handed on their output.
    Through(u64),
    /// It has failed. It returns only once no thread waits for input, which may be never.
    Failed(&'a Error),
}

/// Runs every job of `blocks`, each of which comes with its number of jobs.
///
/// Each thread calls `new_worker` once, with a flag that is set when a job should end at once. It then
/// calls the worker with a block, a job's number within it, and an empty list for its output.
/// `sink` gets all output in order, up to the first error.
/// `watch` is told now and then how it is going.
pub fn run<B: Send + Sync, T: Send, W: FnMut(&B, u64, &mut Vec<T>) -> Result>(
    threads: Threads,
    blocks: impl Iterator<Item = Result<(B, u64)>> + Send,
    new_worker: impl Fn(Arc<AtomicBool>) -> W + Sync,
    sink: impl FnMut(&[T]) -> Result + Send,
    watch: impl FnMut(Status),
) -> Result {
    run_until(&AtomicBool::new(false), threads, blocks, new_worker, sink, watch)
}

/// The same, but once `stop` is set no job is begun. `sink` then gets the output of all that were, and
/// the error is [`Error::Interrupted`].
pub(super) fn run_until<B: Send + Sync, T: Send, W: FnMut(&B, u64, &mut Vec<T>) -> Result>(
    stop: &AtomicBool,
    threads: Threads,
    blocks: impl Iterator<Item = Result<(B, u64)>> + Send,
    new_worker: impl Fn(Arc<AtomicBool>) -> W + Sync,
    sink: impl FnMut(&[T]) -> Result + Send,
    mut watch: impl FnMut(Status),
) -> Result {
    // More threads than this gain nothing, and each takes memory.
    let threads = threads.get().min(4 * Threads::all_cores().get()) as usize;
    let pipeline = Pipeline {
        blocks: Mutex::new(blocks),
        sink: Mutex::new(sink),
        queue: Mutex::new(Queue::new(threads)),
        work_ready: Condvar::new(),
        ended: Condvar::new(),
        is_over: Arc::default(),
    };
    let locals: Vec<_> = (0..threads).map(LocalQueue::new).collect();
    thread::scope(|scope| {
        let spawn = |local| {
            let (pipeline, new_worker) = (&pipeline, &new_worker);
            let work = move || pipeline.work(local, new_worker(pipeline.is_over.clone()));
            thread::Builder::new().spawn_scoped(scope, work).ok()
        };
        // The output is the same with however many threads the system grants.
        let workers: Vec<_> = locals.iter().map_while(spawn).collect();
        // A worker ends early only by a panic in the caller's code, which the scope passes on.
        while !workers.is_empty()
            && !workers.iter().any(|worker| worker.is_finished())
            && !stop.load(Relaxed)
            && let Some(written) = pipeline.wait_for_sweep()
        {
            watch(Status::Through(written));
            locals.iter().for_each(|local| pipeline.clear(&mut lock(&local.0), None));
            pipeline.write();
        }
        pipeline.end(&lock(&pipeline.queue));
        if stop.load(Relaxed) {
            pipeline.drain();
            // The last jobs may have been cut short, so even a whole output is not a success.
            if let Some(result @ Ok(())) = &mut lock(&pipeline.queue).result {
                *result = Err(Error::Interrupted);
            }
        }
        let queue = lock(&pipeline.queue);
        if let Some(Err(error)) = &queue.result {
            watch(Status::Failed(error));
        }
    });
    let result = lock(&pipeline.queue).result.take();
    result.unwrap_or_else(|| Err(Error::Input("cannot start a thread".into())))
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Consecutive jobs of one block, numbered over all blocks.
struct Span<B> {
    block: Arc<B>,
    first_of_block: u64,
    jobs: Range<u64>,
}

impl<B> Span<B> {
    /// Keeps at most `count` jobs, and returns any others.
    fn split_off(&mut self, count: u64) -> Option<Self> {
        let rest = self.jobs.start.saturating_add(count)..self.jobs.end;
        self.jobs.end = self.jobs.end.min(rest.start);
        (!rest.is_empty()).then(|| Self {
            block: self.block.clone(),
            first_of_block: self.first_of_block,
            jobs: rest,
        })
    }
}

/// The output of consecutive jobs, and what ends the pipeline after them, if anything does.
struct Piece<T> {
    thread: usize,
    jobs: Range<u64>,
    output: Vec<T>,
    ending: Option<Result>,
}

/// A thread's own work. Aligned to share no cache line.
#[repr(align(128))]
struct LocalQueue<B, T>(Mutex<Work<B, T>>);

/// What one thread has yet to start, and what it has finished.
struct Work<B, T> {
    thread: usize,
    todo: Option<Span<B>>,
    done: Range<u64>,
    output: Vec<T>,
}

impl<B, T> LocalQueue<B, T> {
    fn new(thread: usize) -> Self {
        Self(Mutex::new(Work { thread, todo: None, done: 0..0, output: Vec::new() }))
    }
}

struct Queue<B, T> {
    /// Both by their first job.
    waiting: BTreeMap<u64, Span<B>>,
    finished: BTreeMap<u64, Piece<T>>,
    held_bytes: usize,
    /// By thread, since a buffer is quickest to fill on the core that filled it last.
    spare_buffers: Vec<Vec<Vec<T>>>,
    read: u64,
    written: u64,
    may_read: bool,
    writing: bool,
    /// The threads that have a span.
    busy: usize,
    result: Option<Result>,
}

impl<B, T> Queue<B, T> {
    fn new(threads: usize) -> Self {
        Self {
            waiting: BTreeMap::new(),
            finished: BTreeMap::new(),
            held_bytes: 0,
            spare_buffers: std::iter::repeat_with(Vec::new).take(threads).collect(),
            read: 0,
            written: 0,
            may_read: true,
            writing: false,
            busy: 0,
            result: None,
        }
    }

    fn put_back(&mut self, span: Option<Span<B>>) {
        self.waiting.extend(span.map(|span| (span.jobs.start, span)));
    }

    fn finish(&mut self, piece: Piece<T>) {
        self.held_bytes += piece.output.capacity() * size_of::<T>();
        self.finished.insert(piece.jobs.start, piece);
    }
}

/// Counts a thread as busy until it is dropped, even by a panic.
struct Busy<'a, B, T>(&'a Mutex<Queue<B, T>>);

impl<B, T> Drop for Busy<'_, B, T> {
    fn drop(&mut self) {
        lock(self.0).busy -= 1;
    }
}

struct Pipeline<B, T, I, S> {
    blocks: Mutex<I>,
    sink: Mutex<S>,
    queue: Mutex<Queue<B, T>>,
    work_ready: Condvar,
    ended: Condvar,
    is_over: Arc<AtomicBool>,
}

impl<B, T, I: Iterator<Item = Result<(B, u64)>>, S: FnMut(&[T]) -> Result> Pipeline<B, T, I, S> {
    fn work(
        &self,
        local: &LocalQueue<B, T>,
        mut worker: impl FnMut(&B, u64, &mut Vec<T>) -> Result,
    ) {
        let (mut span_length, mut output) = (1, Vec::new());
        while let Some((span, busy)) = self.take(span_length) {
            let (block, first_of_block, first) =
                (span.block.clone(), span.first_of_block, span.jobs.start);
            let (started, mut count, mut error) = (Instant::now(), 0, None);
            let mut work = lock(&local.0);
            (work.todo, work.done) = (Some(span), first..first);
            while error.is_none()
                && !self.is_over.load(Relaxed)
                && let Some(job) = work.todo.as_mut().and_then(|span| span.jobs.next())
            {
                drop(work);
                error = worker(&block, job - first_of_block, &mut output).err();
                work = lock(&local.0);
                if work.output.is_empty() && output.len() > work.output.capacity() {
                    std::mem::swap(&mut work.output, &mut output);
                }
                work.output.append(&mut output);
                work.done.end += 1;
                count += 1;
            }
            self.clear(&mut work, error);
            drop((work, block, busy));
            let in_span_time = SPAN_TIME.div_duration_f64(started.elapsed()) * f64::from(count);
            span_length = (in_span_time as u64).clamp(1, 2 * span_length.min(1 << 16));
            self.write();
        }
    }

    /// The earliest jobs that nobody has, reading more if there are none.
    fn take(&self, count: u64) -> Option<(Span<B>, Busy<'_, B, T>)> {
        let mut queue = lock(&self.queue);
        while !self.is_over.load(Relaxed) {
            let (has_room, next_to_write) = (queue.held_bytes < MAX_HELD_BYTES, queue.written);
            if let Some(first) = queue
                .waiting
                .first_entry()
                .filter(|first| has_room || *first.key() == next_to_write)
            {
                let mut span = first.remove();
                queue.put_back(span.split_off(count));
                queue.busy += 1;
                return Some((span, Busy(&self.queue)));
            } else if has_room && std::mem::take(&mut queue.may_read) {
                drop(queue);
                self.read();
                queue = lock(&self.queue);
            } else {
                queue = self.work_ready.wait(queue).unwrap_or_else(PoisonError::into_inner);
            }
        }
        None
    }

    fn read(&self) {
        let next = lock(&self.blocks).find(|block| !matches!(block, Ok((_, 0)))).transpose();
        let mut queue = lock(&self.queue);
        let first = queue.read;
        if let Ok(Some((block, count))) = next {
            (queue.read, queue.may_read) = (first + count, true);
            queue.put_back(Some(Span {
                block: Arc::new(block),
                first_of_block: first,
                jobs: first..first + count,
            }));
            self.work_ready.notify_all();
        } else {
            queue.finish(Piece {
                thread: 0,
                jobs: first..first,
                output: Vec::new(),
                ending: Some(next.map(drop)),
            });
            drop(queue);
            self.write();
        }
    }

    /// Moves all of a thread's own work to the shared queue.
    fn clear(&self, work: &mut Work<B, T>, error: Option<Error>) {
        let mut queue = lock(&self.queue);
        if let Some(rest) = work.todo.take().filter(|rest| !rest.jobs.is_empty()) {
            queue.put_back(Some(rest));
            self.work_ready.notify_all();
        }
        if !work.done.is_empty() {
            let (thread, jobs) = (work.thread, work.done.clone());
            let output = std::mem::replace(
                &mut work.output,
                queue.spare_buffers[thread].pop().unwrap_or_default(),
            );
            queue.finish(Piece { thread, jobs, output, ending: error.map(Err) });
            work.done.start = work.done.end;
        }
    }

    /// Hands on every piece whose turn has come, unless another thread is doing so.
    fn write(&self) {
        let mut queue = lock(&self.queue);
        while !queue.writing && queue.result.is_none() {
            let next = queue.written;
            let Some(mut piece) = queue.finished.remove(&next) else { return };
            queue.writing = true;
            drop(queue);
            let error = lock(&self.sink)(&piece.output).err();
            queue = lock(&self.queue);
            let bytes = piece.output.capacity() * size_of::<T>();
            if queue.held_bytes >= MAX_HELD_BYTES {
                self.work_ready.notify_all();
            }
            (queue.writing, queue.written) = (false, piece.jobs.end);
            queue.held_bytes -= bytes;
            if bytes <= 1 << 20 && queue.spare_buffers[piece.thread].len() < 4 {
                piece.output.clear();
                queue.spare_buffers[piece.thread].push(piece.output);
            }
            if let Some(result) = error.map(Err).or(piece.ending) {
                queue.result = Some(result);
                self.end(&queue);
            }
        }
    }

    /// Waits for the jobs that are under way, and hands on all output, past any jobs that were not begun.
    fn drain(&self) {
        loop {
            let mut queue = lock(&self.queue);
            if queue.result.is_some() {
                return;
            } else if queue.busy > 0 || queue.writing {
                drop(queue);
                thread::sleep(Duration::from_millis(1));
            } else if let Some(&next) = queue.finished.keys().next() {
                queue.written = next;
                drop(queue);
                self.write();
            } else {
                queue.result = Some(Err(Error::Interrupted));
            }
        }
    }

    /// The jobs that are through by the next sweep, unless the pipeline ends first.
    fn wait_for_sweep(&self) -> Option<u64> {
        let waited = self
            .ended
            .wait_timeout_while(lock(&self.queue), SWEEP_TIME, |queue| queue.result.is_none());
        let (queue, _) = waited.unwrap_or_else(PoisonError::into_inner);
        queue.result.is_none().then_some(queue.written)
    }

    /// Takes the lock, so that no thread can miss the call between its check and its wait.
    fn end(&self, _locked: &Queue<B, T>) {
        self.is_over.store(true, Relaxed);
        self.work_ready.notify_all();
        self.ended.notify_all();
    }
}
