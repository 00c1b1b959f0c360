"""Keeps small matrix products on one thread.

A second thread gains little on a batch, and must be waited for at every product. If another program
holds its core, that wait makes training some twenty times slower.
"""

from contextlib import AbstractContextManager
from functools import cache
from typing import Any


@cache
def _controller() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


def one_thread() -> AbstractContextManager[object]:
    limit: AbstractContextManager[object] = _controller().limit(limits=1, user_api="blas")
    return limit
