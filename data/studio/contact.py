"""Contact sheets, for judging a set by eye."""

from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageDraw

from . import storage
from .arrays import Pixels

_WIDTH = 1792
_SMALLEST_CELL = 64
_CAPTION_HEIGHT = 14
_MOST_PICTURES = 280


def contact_sheet(pictures: Pixels, captions: Sequence[str]) -> Image.Image:
    cell = max(pictures.shape[1], _SMALLEST_CELL)
    columns = min(_WIDTH // cell, len(pictures))
    sheet = Image.new("RGB", (columns * cell, -(-len(pictures) // columns) * (cell + _CAPTION_HEIGHT)))
    for number, (picture, caption) in enumerate(zip(pictures, captions, strict=True)):
        left, top = number % columns * cell, number // columns * (cell + _CAPTION_HEIGHT)
        sheet.paste(Image.fromarray(picture).resize((cell, cell), Image.Resampling.NEAREST), (left, top))
        ImageDraw.Draw(sheet).text((left + 2, top + cell), caption)
    return sheet


def write_contact_sheets(folder: Path, output: Path, prefix: str) -> list[Path]:
    """One sheet for each label and one for each part, showing the first pictures of a large one."""
    rows, pictures = storage.read_index(folder), storage.read_pictures(folder)
    output.mkdir(parents=True, exist_ok=True)
    paths = []
    for column in ("label", "part"):
        for value in sorted({row[column] for row in rows}):
            members = [number for number, row in enumerate(rows) if row[column] == value][:_MOST_PICTURES]
            paths.append(output / f"{prefix}-{value}.png")
            contact_sheet(pictures[members], [rows[number]["name"] for number in members]).save(paths[-1])
    return paths
