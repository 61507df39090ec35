"""English for sizes, weights, counts, prices and ages."""
