"""A knapsack with up to three of each item."""
import json, sys

weights = [23, 31, 29, 44, 53, 38, 63, 85, 89, 82, 12, 17]
prices = [9.2, 5.7, 4.9, 6.8, 16.0, 14.3, 6.7, 28.4, 31.7, 7.2, 3.1, 6.5]
capacity = 500


def worth(counts):
    """A load that is too heavy is worth less than nothing, by its excess, which leads a search back."""
    weight = sum(count * weight for count, weight in zip(counts, weights))
    price = sum(count * price for count, price in zip(counts, prices))
    return round(price, 2) if weight <= capacity else capacity - weight


print(json.dumps({"problem": "knapsack", "size": len(weights), "values": 4, "maximise": True}), flush=True)
for line in sys.stdin:
    print(worth(json.loads(line)), flush=True)
