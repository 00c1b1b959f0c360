"""One look for every progress bar."""

import sys
from typing import Any, NoReturn

from tqdm import tqdm


def progress_bar(description: str, total: int | None, **options: Any) -> "tqdm[NoReturn]":
    # Standard output, because Jupyter paints standard error red and nbgrader counts it as a failure.
    return tqdm(desc=description, total=total, file=sys.stdout, ncols=88, **options)
