"""A classifier taught from your own photos."""
