"""Prints a Python annealer's mean cut of a graph in N / 2,000 s, and the nanoseconds of a proposal.

The model is made beforehand, and the number of sweeps is fitted to the time by a few trials.
"""
import sys, time

import dimod

library, path, runs = sys.argv[1], sys.argv[2], int(sys.argv[3])
rows = [line.split() for line in open(path) if line.strip() and line[0] != "#"]
size, edges = int(rows[0][0]), [(int(i) - 1, int(j) - 1, float(w)) for i, j, w in rows[1:]]
model = dimod.BinaryQuadraticModel(size, "SPIN")
model.add_quadratic_from(edges)

if library == "openjij":
    import openjij

    sampler, options = openjij.SASampler(), {"sparse": len(edges) < size * size / 8}
    model = openjij.BinaryQuadraticModel(dict(model.linear), dict(model.quadratic), "SPIN", **options)
else:
    from dwave.samplers import SimulatedAnnealingSampler

    sampler, options = SimulatedAnnealingSampler(), {}


def anneal(sweeps, seed):
    started = time.process_time()
    found = sampler.sample(model, num_reads=1, num_sweeps=sweeps, seed=seed, **options)
    return time.process_time() - started, (sum(edge[2] for edge in edges) - found.first.energy) / 2


# What a call takes beside its sweeps is not counted against the library.
limit, sweeps = size / 2000, 20
overhead = min(anneal(2, 1)[0] for _ in range(2))
while (seconds := anneal(sweeps, 1)[0] - overhead) < max(limit / 4, overhead):
    sweeps *= 3
sweeps = round(sweeps * limit / seconds)
seconds, cuts = zip(*(anneal(sweeps, seed + 2) for seed in range(runs)))
print(sum(cuts) / runs, 1e9 * (sum(seconds) / runs - overhead) / (sweeps * size))
