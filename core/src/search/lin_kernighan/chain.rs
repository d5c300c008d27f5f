//! The chains of exchanges that Lin-Kernighan looks for.
//!
//! A chain removes an edge t1–t2, which leaves a path. Each link then adds t2–t3, removes t3–t4, adds
//! t4–t5 and removes t5–t6, and t6 is the next link's t2. More must always have been removed than
//! added, and the chain ends as soon as joining the free end to t1 gives a shorter tour.

use super::trial_tour::TrialTour;
use crate::problem::{Candidates, Edge, Tour};
use crate::{Cost, Flow, Run};

const MAX_LINKS: usize = 12;
/// Among crowded cities a chain could wander on for ever with its gain as it is. So there it does not go
/// on from removing an edge that is less than this fraction of its gain.
const IDLE: Cost = 64;

#[derive(Default)]
pub(super) struct Chain {
    trial: TrialTour,
}

impl Chain {
    /// Looks for one that shortens the tour, and says whether it found one.
    pub fn find<P: Tour>(&mut self, run: &mut Run<P>, [t1, mut t2]: [u32; 2]) -> Flow<bool> {
        let (tour, trial) = (run.board(), &mut self.trial);
        let Some(mut gain) = tour_edge(tour, tour.candidates(), t1, t2) else { return Ok(false) };
        trial.open(tour, t2, t1);
        if let Some(ways) = Ways::of(tour, trial) {
            gain = ways.removed(tour, t2, t1).unwrap_or_default();
        }
        let is_crowded = tour.is_crowded();
        for _ in 0..MAX_LINKS {
            let (tour, mut evals) = (run.board(), 0);
            let link = match Ways::of(tour, trial) {
                Some(ways) => ways.best_link(tour, trial, [t1, t2], gain, &mut evals),
                None if is_crowded => {
                    best_link::<true, _>(tour, trial, [t1, t2], gain, &mut evals, |from, gain| {
                        far_edges(tour, from, gain)
                    })
                }
                None => best_link::<false, _>(tour, trial, [t1, t2], gain, &mut evals, |_, _| {
                    std::iter::empty()
                }),
            };
            run.spend(evals)?;
            let Some(link) = link else { break };
            if run.board().arrivals().is_some() {
                let [t3, t4, t5, t6] = link.places.map(|place| trial.city(run.board(), place));
                trial.shifts.push([t2, t1, t3, t4, t5, t6]);
            }
            link.add_to(trial, run.board());
            if link.closes {
                return Ok(true);
            }
            (t2, gain) = (trial.city(run.board(), 0), link.gain);
        }
        Ok(false)
    }

    /// One of the moves that make it, once those before have been made.
    pub fn nth_move<P: Tour>(&self, tour: &P, nth: usize) -> Option<P::Move> {
        match tour.arrivals() {
            Some(_) => tour.shift(*self.trial.shifts.get(nth)?),
            None => Some(tour.exchange(*self.trial.exchanges.get(nth)?)),
        }
    }
}

/// The edges to a city's far candidates that are shorter than `gain`, with their penalties.
fn far_edges(tour: &impl Tour, from: u32, gain: Cost) -> impl Iterator<Item = Edge> {
    let candidates = tour.candidates();
    let own = &candidates[from as usize];
    let is_new = move |&to: &u32| to != from && own.edges.iter().all(|edge| edge.to != to);
    let edge = move |to| Edge {
        to,
        length: tour.distance(from, to) + own.penalty + candidates[to as usize].penalty,
    };
    tour.far_candidates(from, gain - own.penalty)
        .filter(is_new)
        .map(edge)
        .filter(move |edge| edge.length < gain)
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
fn best_link<const IS_CROWDED: bool, I: Iterator<Item = Edge>>(
    tour: &impl Tour,
    trial: &TrialTour,
    [t1, t2]: [u32; 2],
    gain: Cost,
    evals: &mut u64,
    far: impl Fn(u32, Cost) -> I,
) -> Option<Link> {
    let candidates = tour.candidates();
    let add = |from: u32, gain: Cost| {
        let [one, other] = tour.edges(from).map(|edge| edge.to);
        let gaining = candidates[from as usize]
            .edges
            .iter()
            .copied()
            .take_while(move |edge| edge.length < gain)
            .chain(far(from, gain));
        let new =
            gaining.filter(move |edge| (edge.to != t1) & (edge.to != one) & (edge.to != other));
        new.map(move |edge| (edge.to, trial.place(tour, edge.to), gain - edge.length))
    };
    let remove = |from: u32, place: u32, gain: Cost| {
        let to = trial.city(tour, place);
        tour_edge(tour, candidates, from, to).map(|length| (to, gain + length))
    };
    let is_idle = |[from, to]: [u32; 2], gain: Cost| {
        let penalties = candidates[t1 as usize].penalty + candidates[to as usize].penalty;
        IS_CROWDED && IDLE * tour.distance(from, to) < gain - penalties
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
            if is_idle([t3, t4], gain) {
                continue;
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
                    let can_go_on =
                        candidates[t6 as usize].edges[0].length < gain && !is_idle([t5, t6], gain);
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

/// A tour with a direction, as seen along the path. Its links are only those that reverse nothing.
struct Ways<'a> {
    /// Whether the path runs in that direction.
    forward: bool,
    /// The candidates for what comes before a city on the path, and for what comes after it.
    before: &'a [Candidates],
    after: &'a [Candidates],
}

impl<'a> Ways<'a> {
    #[inline]
    fn of(tour: &'a impl Tour, trial: &TrialTour) -> Option<Self> {
        let (into, out, forward) = (tour.arrivals()?, tour.candidates(), trial.forward);
        let (before, after) = if forward { (into, out) } else { (out, into) };
        Some(Self { forward, before, after })
    }

    fn penalties(&self, city: u32, before: u32) -> Cost {
        self.before[city as usize].penalty + self.after[before as usize].penalty
    }

    /// The length of the way between a city and one that is put before it.
    fn added(&self, tour: &impl Tour, city: u32, before: u32) -> Cost {
        let (from, to) = if self.forward { (before, city) } else { (city, before) };
        tour.distance(from, to) + self.penalties(city, before)
    }

    /// The same if the real tour has that way.
    fn removed(&self, tour: &impl Tour, city: u32, before: u32) -> Option<Cost> {
        let edge = tour.edges(city)[usize::from(self.forward)];
        (edge.to == before).then(|| edge.length + self.penalties(city, before))
    }

    fn best_link(
        &self,
        tour: &impl Tour,
        trial: &TrialTour,
        [t1, t2]: [u32; 2],
        gain: Cost,
        evals: &mut u64,
    ) -> Option<Link> {
        let is_crowded = tour.is_crowded();
        // Each puts another city before the free one, and frees the city that followed it.
        let exchanges = |free: u32, gain: Cost, end: u32| {
            let listed = &self.before[free as usize].edges;
            let far = is_crowded.then(|| {
                let far = tour.far_candidates(free, gain - self.penalties(free, free));
                let new =
                    far.filter(move |&to| to != free && listed.iter().all(|edge| edge.to != to));
                let edges = new.map(move |to| Edge { to, length: self.added(tour, free, to) });
                edges.filter(move |edge| edge.length < gain)
            });
            let gaining = listed.iter().copied().take_while(move |edge| edge.length < gain);
            gaining.chain(far.into_iter().flatten()).filter_map(move |edge| {
                let place = Some(trial.place(tour, edge.to) + 1).filter(|&place| place <= end)?;
                let freed =
                    self.removed(tour, free, edge.to).is_none().then(|| trial.city(tour, place))?;
                Some((freed, place, gain - edge.length + self.removed(tour, freed, edge.to)?))
            })
        };
        let is_idle = |freed: u32, gain: Cost| {
            let removed = tour.edges(freed)[usize::from(self.forward)].length;
            is_crowded && IDLE * removed.max(0) < gain - self.penalties(freed, t1)
        };
        let mut best: Option<Link> = None;
        for (t4, p4, gain) in
            exchanges(t2, gain, trial.last()).filter(|&(t4, _, gain)| !is_idle(t4, gain))
        {
            for (t6, p6, gain) in exchanges(t4, gain, p4 - 1) {
                *evals += 1;
                let closes = gain > self.added(tour, t6, t1);
                let link = Link { places: [p4 - 1, p4, p6 - 1, p6], gain, closes };
                if closes {
                    return Some(link);
                } else if best.is_none_or(|best| gain > best.gain)
                    && self.before[t6 as usize].edges[0].length < gain
                    && !is_idle(t6, gain)
                {
                    best = Some(link);
                }
            }
        }
        best
    }
}
