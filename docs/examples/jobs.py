"""The order of twenty jobs on one machine that makes their weighted times of finishing least."""
import json, random, sys

rng = random.Random(1)  # Every copy of this program must make up the same jobs.
jobs = [(rng.randint(1, 50), rng.randint(1, 9)) for _ in range(20)]


def waiting(order):
    clock = total = 0
    for job in order:
        hours, weight = jobs[job]
        clock += hours
        total += weight * clock
    return total


# Smith's rule gives the best order, so a search can be judged against it.
best = waiting(sorted(range(len(jobs)), key=lambda job: jobs[job][0] / jobs[job][1]))
print(json.dumps({"problem": "jobs", "size": len(jobs), "permutation": True, "best_known": best}), flush=True)
for line in sys.stdin:
    print(waiting(json.loads(line)), flush=True)
