"""Prints the mean length and seconds of a Python library's tours of an EUC_2D file."""
import importlib, sys, time

import numpy

library, path, runs = importlib.import_module(sys.argv[1]), sys.argv[2], int(sys.argv[3])
rows = [line.split() for line in open(path).read().split("NODE_COORD_SECTION")[1].splitlines()]
points = numpy.array([row[1:] for row in rows if len(row) == 3], dtype=float)
matrix = (numpy.linalg.norm(points[:, None] - points[None], axis=2) + 0.5).astype(int)
if library.__name__ == "fast_tsp":
    search = lambda: library.find_tour(matrix, len(points) / 2500, max_threads=1)
else:
    cities = library.DistanceMatrix(matrix.tolist())
    search = lambda: cities.solve_tsp(runs=1)[:-1]
started = time.perf_counter()
tours = [search() for _ in range(runs)]
seconds = time.perf_counter() - started
print(sum(matrix[tour, numpy.roll(tour, 1)].sum() for tour in tours) / runs, seconds / runs)
