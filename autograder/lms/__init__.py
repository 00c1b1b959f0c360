"""Bulk downloads from learning management systems, and grade files for them."""
