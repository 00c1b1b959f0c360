"""Runs submitted code apart from the grader."""
