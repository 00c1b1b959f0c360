"""Marks submissions, and keeps the marks in the gradebook."""
