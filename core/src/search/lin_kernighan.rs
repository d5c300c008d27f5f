//! Lin-Kernighan: shorten a tour by chains of exchanges, any one of which may make it longer.
//!
//! A chain removes an edge t1–t2, which leaves a path. Each link then adds t2–t3, removes t3–t4, adds
//! t4–t5 and removes t5–t6, and t6 is the next link's t2. More must always have been removed than
//! added, and the chain ends as soon as joining the free end to t1 gives a shorter tour.

use std::collections::VecDeque;

use foldhash::HashMap;

use super::trial_tour::TrialTour;
use super::{Candidates, Climber, Fitted, Search, Tour};
use crate::{Budget, Cost, Flow, Label, Outcome, Result, Run};

const MAX_LINKS: usize = 12;

/// Lin-Kernighan, with links of a sequential 3-opt exchange. Under [`Restart`](super::Restart) with
/// kicks it is the iterated form, and looks only around the edges that have changed.
#[derive(Clone, Copy, Debug, Default)]
pub struct LinKernighan;

impl<P: Tour> Search<P> for LinKernighan {
    fn label(&self) -> Label {
        self.into()
    }

    fn search(&self, run: &mut Run<P>) -> Flow<Outcome> {
        self.climber()(run)
    }

    fn climber<'a>(&'a self) -> Climber<'a, P>
    where
        P: 'a,
    {
        let (mut agenda, mut trial) = (Agenda::default(), TrialTour::default());
        Box::new(move |run| {
            agenda.begin(run);
            while let Some([t1, t2]) = agenda.queue.pop_front() {
                if find_chain(run, &mut trial, [t1, t2])? {
                    for &cities in &trial.exchanges {
                        let mv = run.board().exchange(cities);
                        let [removed, added] = P::changes(mv);
                        agenda.note(removed, added);
                        run.spend(1)?;
                        run.step(mv, run.board().delta(mv))?;
                    }
                }
            }
            Ok(Outcome::Stuck)
        })
    }

    fn default_max_evals(&self, _: &P) -> Option<u64> {
        None
    }

    fn default_max_evals_restarted(&self, problem: &P) -> u64 {
        (3_000 * problem.size() as u64).clamp(1_000_000, 1_000_000_000)
    }

    /// What it fits are the problem's candidates.
    fn fit<'a>(&self, problem: &P, _: Budget) -> Result<Fitted<'a, P>>
    where
        P: 'a,
    {
        problem.candidates();
        Ok(None)
    }
}

/// Leaves a chain that shortens the tour in `trial`, and says whether it found one.
fn find_chain<P: Tour>(
    run: &mut Run<P>,
    trial: &mut TrialTour,
    [t1, mut t2]: [u32; 2],
) -> Flow<bool> {
    let Some(mut gain) = tour_edge(run.board(), run.board().candidates(), t1, t2) else {
        return Ok(false);
    };
    trial.open(run.board(), t2, t1);
    for _ in 0..MAX_LINKS {
        let mut evals = 0;
        let link = best_link(run.board(), trial, [t1, t2], gain, &mut evals);
        run.spend(evals)?;
        let Some(link) = link else { break };
        link.add_to(trial, run.board());
        if link.closes {
            return Ok(true);
        }
        (t2, gain) = (trial.city(run.board(), 0), link.gain);
    }
    Ok(false)
}

/// The length of an edge with its penalties, if the real tour has it.
#[inline(always)]
fn tour_edge(tour: &impl Tour, candidates: &[Candidates], a: u32, b: u32) -> Option<Cost> {
    let edges = tour.edges(a);
    let edge = edges[usize::from(edges[0].to != b)];
    (edge.to == b)
        .then(|| edge.length + candidates[a as usize].penalty + candidates[b as usize].penalty)
}

/// An exchange, by the places of t3, t4, t5 and t6 on the path. One that ends at t4 has it for t5 and t6.
#[derive(Clone, Copy)]
struct Link {
    places: [u32; 4],
    /// The length removed, less the length added, by the whole chain.
    gain: Cost,
    /// Whether closing the tour after it gives a shorter one.
    closes: bool,
}

/// The first link that closes to a shorter tour, or else the one with the most gain. No link adds an
/// edge of the real tour, or removes any other.
#[inline]
fn best_link(
    tour: &impl Tour,
    trial: &TrialTour,
    [t1, t2]: [u32; 2],
    gain: Cost,
    evals: &mut u64,
) -> Option<Link> {
    let candidates = tour.candidates();
    let add = |from: u32, gain: Cost| {
        let [one, other] = tour.edges(from).map(|edge| edge.to);
        let gaining =
            candidates[from as usize].edges.iter().take_while(move |edge| edge.length < gain);
        let new =
            gaining.filter(move |edge| (edge.to != t1) & (edge.to != one) & (edge.to != other));
        new.map(move |edge| (edge.to, trial.place(tour, edge.to), gain - edge.length))
    };
    let remove = |from: u32, place: u32, gain: Cost| {
        let to = trial.city(tour, place);
        tour_edge(tour, candidates, from, to).map(|length| (to, gain + length))
    };
    let mut closes = |end: u32, gain: Cost| {
        *evals += 1;
        gain > tour.distance(end, t1)
            + candidates[end as usize].penalty
            + candidates[t1 as usize].penalty
    };
    let mut best: Option<Link> = None;
    for (t3, p3, gain) in add(t2, gain).filter(|&(_, p3, _)| p3 > 1) {
        for p4 in [p3 - 1, p3 + 1] {
            let Some((t4, gain)) = remove(t3, p4, gain) else { continue };
            // With t4 beyond t3, the cities up to t3 are a loop, which t5–t6 has to open again.
            let is_loop = p4 > p3;
            if !is_loop && closes(t4, gain) {
                return Some(Link { places: [p3, p4, p4, p4], gain, closes: true });
            }
            for (t5, p5, gain) in
                add(t4, gain).filter(|&(_, p5, _)| p5.abs_diff(p4) > 1 && (!is_loop || p5 < p3))
            {
                let sides = [if p5 < p4 { p5 + 1 } else { p5 - 1 }, p5.wrapping_sub(1)];
                for &p6 in &sides[..1 + usize::from(is_loop && p5 > 0)] {
                    let Some((t6, gain)) = remove(t5, p6, gain) else { continue };
                    let link = Link { places: [p3, p4, p5, p6], gain, closes: closes(t6, gain) };
                    if link.closes {
                        return Some(link);
                    }
                    let can_go_on = candidates[t6 as usize].edges[0].length < gain;
                    if best.is_none_or(|best| gain > best.gain) && can_go_on {
                        best = Some(link);
                    }
                }
            }
        }
    }
    best
}

impl Link {
    /// Makes it by reversals, after which t6 is the free end.
    fn add_to(self, trial: &mut TrialTour, tour: &impl Tour) {
        let [p3, p4, p5, p6] = self.places;
        let mut reverse = |first, end| trial.reverse(tour, first, end);
        if p4 < p3 {
            reverse(0, p3);
            reverse(0, if p5 <= p4 { p4 - p5 } else { p5 });
        } else {
            reverse(0, p5.max(p6));
            reverse(p5.max(p6), p4);
            if p6 > p5 {
                reverse(0, p4);
            }
        }
    }
}

/// The edges to start chains from, each from both of its ends. After a kick they are only the edges
/// that the kept tour does not have, since no chain was found from the others.
#[derive(Default)]
struct Agenda {
    /// The first of an edge is t1.
    queue: VecDeque<[u32; 2]>,
    /// For each edge that has changed since the kick began, whether the kept tour has it.
    is_kept: HashMap<[u32; 2], bool>,
    after_kick: bool,
}

impl Agenda {
    fn begin<P: Tour>(&mut self, run: &Run<P>) {
        self.queue.clear();
        self.is_kept.clear();
        self.after_kick = run.trail().is_some();
        match run.trail() {
            Some(trail) => trail
                .iter()
                .map(|&undo| P::changes(undo))
                .for_each(|[added, removed]| self.note(removed, added)),
            None => {
                let tour = run.board();
                let edges = |&city: &u32| tour.edges(city).map(|edge| [edge.to, city]);
                self.queue.extend(tour.state().iter().flat_map(edges));
            }
        }
    }

    fn note(
        &mut self,
        removed: impl Iterator<Item = [u32; 2]>,
        added: impl Iterator<Item = [u32; 2]>,
    ) {
        let key = |[a, b]: [u32; 2]| [a.min(b), a.max(b)];
        if self.after_kick {
            removed.for_each(|edge| _ = self.is_kept.entry(key(edge)).or_insert(true));
        }
        for edge @ [a, b] in added {
            if !(self.after_kick && *self.is_kept.entry(key(edge)).or_insert(false)) {
                self.queue.extend([[a, b], [b, a]]);
            }
        }
    }
}

impl From<&LinKernighan> for Label {
    fn from(_: &LinKernighan) -> Self {
        Self::hill("lin-kernighan")
    }
}
