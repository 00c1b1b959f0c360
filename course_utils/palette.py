"""Okabe and Ito's colours, which stay distinct under the common kinds of colour blindness."""

BLUE = "#0072b2"
SKY = "#56b4e9"
GREEN = "#009e73"
AMBER = "#e69f00"
RED = "#d55e00"
PURPLE = "#cc79a7"
GREY = "#7a7f87"

SERIES = [BLUE, AMBER, GREEN, PURPLE, SKY, RED]


def mark(right: bool) -> str:
    return "✓" if right else "✗"
