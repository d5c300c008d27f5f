"""Four peaks. Usage: peaks.py SIZE"""
import json, sys

size = int(sys.argv[1])
enough = size // 10
best = 2 * size - enough - 1


def peaks(bits):
    """The longer of the leading 1s and the trailing 0s, with a bonus if both are long enough."""
    head = (bits + [0]).index(0)
    tail = (bits[::-1] + [1]).index(1)
    return max(head, tail) + (size if min(head, tail) > enough else 0)


print(json.dumps({"problem": "four-peaks", "size": size, "values": 2, "maximise": True, "best_known": best}), flush=True)
for line in sys.stdin:
    print(peaks(json.loads(line)), flush=True)
