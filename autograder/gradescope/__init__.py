"""Grading inside Gradescope: `packing` makes the zip, and `__main__` runs in its container."""
