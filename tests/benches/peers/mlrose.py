"""Prints the microseconds in which mlrose-ky makes a child or a proposal. Usage: genetic|anneal peaks.py SIZE"""
import contextlib, io, runpy, sys, timeit

import mlrose_ky as mlrose

search, sys.argv, sys.stdin = sys.argv[1], sys.argv[2:], io.StringIO()
with contextlib.redirect_stdout(io.StringIO()):
    example = runpy.run_path(sys.argv[0])
peaks, size = example["peaks"], example["size"]
problem = mlrose.DiscreteOpt(size, mlrose.CustomFitness(lambda state: peaks(state.tolist())))
problem._crossover, problem._mutator = mlrose.OnePointCrossOver(problem), mlrose.ChangeOneMutator(problem)
if search == "genetic":
    # One member survives, and the rest are children.
    calls = 99 * 200
    run = lambda: mlrose.genetic_alg(problem, 100, 0.99, mutation_prob=0.8, max_attempts=200, max_iters=200, random_state=1)
else:
    calls = 50_000
    run = lambda: mlrose.simulated_annealing(problem, max_attempts=calls, max_iters=calls, random_state=1)
print(1e6 * min(timeit.repeat(run, number=1, repeat=5)) / calls)
