"""Runs a student's code in a process of its own, which holds no expected answer.

`launch` is the grader's side. `nursery`, `confinement` and `inside` run on the other.
"""
