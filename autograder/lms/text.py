"""Comparing names as people type them, and making them safe as file names."""

import re
import unicodedata

LONGEST_SLUG = 48


def words(text: str) -> list[str]:
    """Without case, accents or punctuation. Apostrophes join, because downloads drop them from names."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter) and letter not in "'’")
    return re.findall(r"[^\W_]+", bare)


def phrase(text: str) -> str:
    return " ".join(words(text))


def mentions(text: str, name: str) -> bool:
    return f" {phrase(name)} " in f" {phrase(text)} "


def slug(text: str) -> str:
    return "-".join(re.findall(r"[a-z0-9]+", phrase(text)))[:LONGEST_SLUG].strip("-")
