"""Exact matrix products of uint8 rows, by ONNX Runtime."""

from functools import cache

import numpy as np

from ..base import Array
from ..runtime import open_session

# One MatMulInteger, ready made because `import onnx` takes a second. tests/test_neighbours.py has its text.
GRAPH = (
    b'\x08\x08:\x94\x01\n+\n\x04left\n\x05right\n\x00\n\x04zero\x12\x03out"\rMatMulInteger:\x00\x12\x07'
    b"productZ\x18\n\x04left\x12\x10\n\x0e\x08\x02\x12\n\n\x03\x12\x01N\n\x03\x12\x01DZ\x19\n\x05right"
    b"\x12\x10\n\x0e\x08%c\x12\n\n\x03\x12\x01D\n\x03\x12\x01QZ\x0e\n\x04zero\x12\x06\n\x04\x08%c\x12"
    b"\x00b\x17\n\x03out\x12\x10\n\x0e\x08\x06\x12\n\n\x03\x12\x01N\n\x03\x12\x01QB\x04\n\x00\x10\x11"
)
ONNX_UINT8, ONNX_INT8 = 2, 3


class ByteProduct:
    def __init__(self, *, signed: bool) -> None:
        """If `signed`, the right side is shifted down into int8, and the graph undoes the shift."""
        kind = ONNX_INT8 if signed else ONNX_UINT8
        self._session = open_session(GRAPH % (kind, kind))
        self._zero = np.array(-128, np.int8) if signed else np.array(0, np.uint8)

    def columns(self, rows: Array) -> Array:
        return np.ascontiguousarray((rows ^ self._zero.view(np.uint8)).T).view(self._zero.dtype)

    def __call__(self, rows: Array, columns: Array) -> Array:
        given = {"left": np.ascontiguousarray(rows), "right": columns, "zero": self._zero}
        products: Array = self._session.run(None, given)[0]
        return products


@cache
def fastest_exact() -> ByteProduct:
    """The signed form is twice as fast, but its sums saturate on x86 processors without VNNI."""
    signed, white = ByteProduct(signed=True), np.full((32, 64), 255, np.uint8)
    exact = (signed(white, signed.columns(white)) == 64 * 255**2).all()
    return signed if exact else ByteProduct(signed=False)
