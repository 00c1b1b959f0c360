"""The inner loops of the search, compiled by Numba on first use and cached on disk."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

from ..base import Array

F = TypeVar("F", bound=Callable[..., Any])

STRIDE = 256  # bytes that `_stride_gap` compares at once
EXAMPLES_IN_CACHE = 8  # so many CIFAR-10 pictures fit the fastest cache beside a query


def compiled(function: F) -> F:
    # Reassociation lets sums use vector instructions. Equal inputs still give equal results.
    kernel = numba.njit(nogil=True, fastmath={"reassoc", "contract"})(function)
    with suppress(RuntimeError):  # no folder can be written, as in the grader's sandbox
        kernel.enable_caching()
    return cast(F, kernel)


def _define_stride_gap(_: Any, a: Any, b: Any, start: Any) -> Any:
    """The sum of |a - b| over STRIDE bytes.

    Written as one wide, portable expression, LLVM compiles it to the processor's sum of absolute
    differences. It misses that in a plain loop, which takes three times as long.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        narrow, wide = (ir.VectorType(ir.IntType(bits), STRIDE) for bits in (8, 32))

        def load(position: int) -> Any:
            row = context.make_array(signature.args[position])(context, builder, arguments[position])
            return builder.zext(
                builder.load(builder.gep(row.data, [arguments[2]]), typ=narrow, align=1), wide
            )

        gap, zero = builder.sub(load(0), load(1)), wide(None)
        size = builder.select(builder.icmp_signed("<", gap, zero), builder.sub(zero, gap), gap)
        add_up = cgutils.get_or_insert_function(
            builder.module, ir.FunctionType(ir.IntType(32), [wide]), f"llvm.vector.reduce.add.v{STRIDE}i32"
        )
        return builder.call(add_up, [size])

    return numba.int32(a, b, start), generate


_stride_gap = intrinsic(_define_stride_gap)


@compiled
def l1_of_bytes(queries: Array, examples: Array, out: Array) -> None:
    """Both arrays must be C-contiguous."""
    width = queries.shape[1]
    strided = width - width % STRIDE
    for first in range(0, len(examples), EXAMPLES_IN_CACHE):
        for i in range(len(queries)):
            query = queries[i]
            for j in range(first, min(first + EXAMPLES_IN_CACHE, len(examples))):
                example = examples[j]
                total = 0
                for start in range(0, strided, STRIDE):
                    total += _stride_gap(query, example, start)
                for d in range(strided, width):
                    total += abs(int(np.int16(query[d])) - int(np.int16(example[d])))
                out[i, j] = total


@compiled
def squared_l2_of_bytes(queries: Array, examples: Array, out: Array) -> None:
    """Rows must be short enough for their sum to fit an int32."""
    for j in range(len(examples)):
        for i in range(len(queries)):
            total = np.int32(0)
            for d in range(queries.shape[1]):
                gap = np.int32(np.int16(np.int16(queries[i, d]) - np.int16(examples[j, d])))
                total = np.int32(total + gap * gap)
            out[i, j] = total


@compiled
def l1_of_floats(queries: Array, examples: Array, out: Array) -> None:
    for first in range(0, len(examples), EXAMPLES_IN_CACHE):
        for i in range(len(queries)):
            for j in range(first, min(first + EXAMPLES_IN_CACHE, len(examples))):
                total = np.float64(0)
                for d in range(queries.shape[1]):
                    total += abs(np.float64(queries[i, d]) - np.float64(examples[j, d]))
                out[i, j] = total


@compiled
def squared_lengths(rows: Array) -> Array:
    out = np.empty(len(rows))
    for i in range(len(rows)):
        total = np.float64(0)
        for d in range(rows.shape[1]):
            total += np.float64(rows[i, d]) * np.float64(rows[i, d])
        out[i] = total
    return out


@compiled
def sum_over_pairs(queries: Array, examples: Array, rows: Array, columns: Array, squared_gaps: bool) -> Array:
    """In float64, for each listed pair: the squared L2 distance, or else the dot product."""
    out = np.empty(len(rows))
    for pair in range(len(rows)):
        query, example = queries[rows[pair]], examples[columns[pair]]
        total = np.float64(0)
        for d in range(len(query)):
            a, b = np.float64(query[d]), np.float64(example[d])
            total += (a - b) * (a - b) if squared_gaps else a * b
        out[pair] = total
    return out
