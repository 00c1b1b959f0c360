import subprocess
import sys
from unittest import mock

import numpy as np
import onnx.parser
import pytest
from hypothesis import given
from hypothesis import strategies as st

from course_utils import neighbours
from course_utils.neighbours import byte_product, metrics, search

seeds = st.integers(0, 2**32 - 1)


def obvious_distances(queries, examples, metric):
    queries, examples = queries.astype(float), examples.astype(float)
    if metric == "cosine":
        lengths = np.linalg.norm(queries, axis=1)[:, None] * np.linalg.norm(examples, axis=1)
        products = (queries[:, None] * examples).sum(axis=2)
        return np.round(1 - products / np.where(lengths, lengths, 1), 12)
    return np.linalg.norm(queries[:, None] - examples, ord=int(metric[1]), axis=2)


def assert_exact(queries, examples, k, metric):
    truth = obvious_distances(queries, examples, metric)
    order = np.argsort(truth, axis=1, kind="stable")[:, :k]
    indices, distances = search(queries, examples, k, metric)
    np.testing.assert_array_equal(indices, order)
    np.testing.assert_allclose(distances, np.take_along_axis(truth, order, axis=1), rtol=1e-12, atol=2e-12)


@given(
    seeds,
    st.sampled_from(neighbours.METRICS),
    st.sampled_from([np.uint8, np.int64, np.float32, np.float64]),
    st.sampled_from([1, 3, 255, 256, 257, 700]),
    st.sampled_from([2, 256]),
)
def test_search_equals_the_obvious_way_ties_included(seed, metric, dtype, width, levels):
    rng = np.random.default_rng(seed)
    q, n = rng.integers(1, 40, 2)
    queries, examples = (rng.integers(0, levels, (rows, width)).astype(dtype) for rows in (q, n))
    assert_exact(queries, examples, rng.integers(1, n + 1), metric)


@given(seeds, st.sampled_from([np.float32, np.float64]), st.sampled_from([1e-25, 1, 1e25]), st.booleans())
def test_one_querys_shortlist_loses_no_neighbour(seed, dtype, scale, with_zero):
    rng = np.random.default_rng(seed)
    rows = ((rng.choice([0, 1000]) + rng.normal(size=(200, 64))) * scale).astype(dtype)
    examples = np.concatenate([rows, rows[:33] * 2, rows[:1] * (not with_zero)])
    with mock.patch.object(neighbours, "NUMBERS_WORTH_A_SHORTLIST", 0):
        assert_exact(rows[rng.integers(200)][None], examples, rng.integers(1, len(examples) + 1), "cosine")


@pytest.mark.parametrize("metric", neighbours.METRICS)
def test_blocks_do_not_change_the_answer(metric, monkeypatch):
    monkeypatch.setattr(neighbours, "PAIRS_AT_ONCE", 20_000)
    rng = np.random.default_rng(0)
    assert_exact(*(rng.integers(0, 5, (rows, 9), dtype=np.uint8) for rows in (67, 2500)), 7, metric)


@pytest.mark.parametrize("metric", ["l2", "cosine"])
@pytest.mark.parametrize("scale", [1e-25, 1, 1e25])
def test_gaps_smaller_than_float32_products_can_see(metric, scale):
    rng = np.random.default_rng(0)
    rows = ((1000 + rng.normal(size=(300, 64))) * scale).astype(np.float32)
    assert_exact(rows[:20], np.concatenate([rows, rows[:33]]), 4, metric)


@pytest.mark.parametrize(("metric", "expected"), [("l1", 255 * 150_528), ("l2", 255 * 150_528**0.5)])
def test_large_pictures_do_not_overflow(metric, expected):
    black_and_white = np.repeat(np.uint8([[0], [255]]), 224 * 224 * 3, axis=1)
    assert (
        search(black_and_white, black_and_white, 2, metric)[1].tolist() == [[0, pytest.approx(expected)]] * 2
    )


def test_lists_views_mixed_types_and_no_queries():
    assert search([[0, 0]], [[3, 4], [1, 1]], 2, "l2")[0].tolist() == [[1, 0]]
    rows = np.random.default_rng(0).integers(0, 256, (30, 1200), dtype=np.uint8)
    assert_exact(rows[::3, ::2], rows[:, 1::2], 3, "l1")
    assert_exact(rows[:4], rows + 0.5, 3, "l2")
    assert search(rows[:0], rows, 2, "l1")[0].shape == (0, 2)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([[1.0]], [[1.0]], 2, "l2"), "k must be"),
        (([[1.0]], [[1.0]], 0, "l2"), "k must be"),
        (([[1.0]], [[1.0]], 1.0, "l2"), "whole number"),
        (([[1.0]], [[1.0]], 1, "l3"), "metric must be"),
        (([1.0], [[1.0]], 1, "l2"), "shape"),
        (([[1.0]], [[1.0, 2.0]], 1, "l2"), "1 numbers"),
        (([[np.nan]], [[1.0]], 1, "l1"), "NaN"),
        (([[1.0]], [[np.inf]], 1, "cosine"), "infinity"),
    ],
)
def test_bad_input_is_explained(arguments, message):
    with pytest.raises(ValueError, match=message):
        search(*arguments)


def test_importing_the_package_loads_nothing_heavy():
    script = (
        "import sys, course_utils; print(sorted({'numpy', 'matplotlib', 'onnxruntime'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


def test_a_row_is_never_its_own_other_even_among_twins():
    assert neighbours.search_others([[1], [1], [1], [5]], 1, "l1").tolist() == [[1], [0], [0], [0]]


@pytest.mark.parametrize("saturates", [False, True])
def test_byte_products_are_exact_even_where_the_signed_form_saturates(saturates, monkeypatch):
    multiply = byte_product.ByteProduct.__call__

    def clipped(self, rows, columns):
        products = multiply(self, rows, columns)
        return products.clip(max=2**16) if saturates and columns.dtype == np.int8 else products

    monkeypatch.setattr(byte_product.ByteProduct, "__call__", clipped)
    product = byte_product.fastest_exact.__wrapped__()
    rows = np.random.default_rng(0).choice(np.uint8([0, 127, 128, 255]), (9, metrics.BYTES_PER_PRODUCT))
    rows[0], rows[1] = 255, 0
    for left in (rows, rows[:1]):
        np.testing.assert_array_equal(product(left, product.columns(rows)), left.astype(int) @ rows.T)


@pytest.mark.parametrize(
    ("kind", "code"), [("uint8", byte_product.ONNX_UINT8), ("int8", byte_product.ONNX_INT8)]
)
def test_the_ready_made_integer_product_is_this_graph(kind, code):
    graph = onnx.parser.parse_model(f"""
        <ir_version: 8, opset_import: ["": 17]>
        product (uint8[N, D] left, {kind}[D, Q] right, {kind} zero) => (int32[N, Q] out) {{
            out = MatMulInteger(left, right, , zero)
        }}""")
    assert onnx.load_from_string(byte_product.GRAPH % (code, code)) == graph
