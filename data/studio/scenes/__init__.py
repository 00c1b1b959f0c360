"""Backgrounds that are whole places, one to a module. The camera looks at them from -y."""

from . import crate, floor, hand, market, plate, table, worktop

__all__ = ["crate", "floor", "hand", "market", "plate", "table", "worktop"]
