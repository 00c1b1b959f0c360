"""The cells of a file that a spreadsheet may have saved, and the numbers in them."""

import csv
import io
import re
import unicodedata
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from xml.etree.ElementTree import ParseError

from course_utils.base import CourseError

from .unpacking import MB

LARGEST_ROSTER = 20 * MB
LARGEST_UNPACKED_WORKBOOK = 200 * MB
MOST_CELLS = 5_000_000
OLD_EXCEL = b"\xd0\xcf\x11\xe0"

Rows = list[list[str]]


def readings(path: Path) -> Iterator[Rows]:
    """Each table that the file might be: one for each sheet, or for each separator."""
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_ROSTER + 1)
    except OSError as error:
        raise CourseError(f"{path} cannot be read: {error.strerror}.") from error
    if len(content) > LARGEST_ROSTER:
        raise CourseError(f"{path} is larger than {LARGEST_ROSTER // MB} MB, which no roster is.")
    if content.startswith(OLD_EXCEL):
        raise CourseError(f"{path} is an old or locked Excel workbook. Save it as .xlsx or as CSV.")
    return _sheets(path, content) if content.startswith(b"PK\x03\x04") else _separated(path, content)


def _separated(path: Path, content: bytes) -> Iterator[Rows]:
    from bs4.dammit import UnicodeDammit

    # Blackboard writes UTF-16, and Excel's plain CSV is Windows-1252.
    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    for separator in ",;\t|":
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        try:
            yield _tidy(path, reader)
        except csv.Error as error:
            raise CourseError(f"{path} is damaged near line {reader.line_num}: {error}.") from error


def _sheets(path: Path, content: bytes) -> Iterator[Rows]:
    from openpyxl import load_workbook

    try:
        members = zipfile.ZipFile(io.BytesIO(content)).infolist()
        if sum(member.file_size for member in members) > LARGEST_UNPACKED_WORKBOOK:
            raise CourseError(f"{path} unpacks to more than {LARGEST_UNPACKED_WORKBOOK // MB} MB.")
        for sheet in load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()  # programs often state them wrongly
            yield _tidy(path, sheet.iter_rows(values_only=True))
    except (zipfile.BadZipFile, KeyError, OSError, ValueError, ParseError) as error:
        raise CourseError(
            f"{path} is not an .xlsx workbook, or is damaged. Save it as .xlsx or as CSV."
        ) from error


def _tidy(path: Path, rows: Iterable[Iterable[object]]) -> Rows:
    table, count = [], 0
    for row in rows:
        cells = ["" if cell is None else unicodedata.normalize("NFC", str(cell)).strip() for cell in row]
        count += len(cells) + 1
        if count > MOST_CELLS:
            raise CourseError(f"{path} has more than {MOST_CELLS:,} cells, which no roster has.")
        table.append(cells)
    return table


def number(cell: str) -> float | None:
    """None unless it can be read in only one way: 1,234 and 1.234 differ from country to country."""
    text = "".join(unicodedata.normalize("NFKC", cell).split())
    if re.fullmatch(r"\d(?:[.,]\d+)?[Ee][+-]?\d\d?", text):
        return float(text.replace(",", "."))
    found = re.fullmatch(r"(\d{1,9}|\d{1,3}(?:[.,]\d{3}){1,2}(?=[.,]))(?:[.,](\d{1,2}|\d{4,20}))?", text)
    return float(f"{re.sub('[.,]', '', found[1])}.{found[2] or 0}") if found else None


def identifier(cell: str) -> str:
    """Without what a spreadsheet adds to an id that it takes for a number."""
    text = unicodedata.normalize("NFKC", cell).removeprefix("'")
    found = re.fullmatch(r"(\d{1,3}(?:[,. ]\d{3})+|\d+)(?:[.,]0{1,2})?", text)
    return re.sub(r"\D", "", found[1]) if found else text
