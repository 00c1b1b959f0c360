"""A classifier as one ONNX graph, from pixels to label, so that no other platform needs its logic."""

import json

import numpy as np
import onnx
from onnx import helper, numpy_helper, parser

from ..base import Array
from ..model import network
from ..photos import SIDE
from .classifier import Classifier

OPSET = 18  # the first whose Resize smooths as it shrinks, as Pillow does
NEVER_REJECT = -2  # below every cosine
TINY = 1e-30  # lets a zero vector score 0

# The network goes between these halves: it reads `input`, and writes `vector`.
# Like Pillow, the first resizes one way at a time and rounds in between.
BEFORE = """
before (uint8[height, width, 3] photo) => (float[1, 3, 224, 224] input) {
    planes = Transpose <perm = [2, 0, 1]> (photo)
    numbers = Cast <to = 1> (planes)
    batch = Unsqueeze (numbers, first_axis)
    narrow = Resize <axes = [3], mode = "cubic", cubic_coeff_a = -0.5, antialias = 1, exclude_outside = 1>
        (batch, , , side)
    narrow_in_range = Clip (narrow, zero, white)
    narrow_whole = Round (narrow_in_range)
    square = Resize <axes = [2], mode = "cubic", cubic_coeff_a = -0.5, antialias = 1, exclude_outside = 1>
        (narrow_whole, , , side)
    in_range = Clip (square, zero, white)
    whole = Round (in_range)
    shifted = Sub (whole, channel_means)
    input = Div (shifted, channel_deviations)
}"""
AFTER = """
after (float[1, 1280] vector) => (
    string[1] label, int64[1] class_number,
    int64[1, k] voters, float[1, k] similarities, float[1, classes] votes
) {
    centred = Sub (vector, shift)
    length = ReduceL2 (centred)
    safe_length = Max (length, tiny)
    unit = Div (centred, safe_length)
    cosines = MatMul (unit, example_units)
    similarities, voters = TopK (cosines, k)

    voter_classes = Gather (example_classes, voters)
    column = Transpose (voter_classes)
    is_class = Equal (column, class_numbers)
    ballots = Cast <to = 1> (is_class)
    votes = ReduceSum (ballots, first_axis)
    totals = MatMul (similarities, ballots)
    most_votes = ReduceMax (votes)
    leading = Equal (votes, most_votes)
    tie_break = Where (leading, totals, never)
    winner = ArgMax <axis = 1, keepdims = 0> (tie_break)

    nearest = ReduceMax <keepdims = 0> (similarities)
    unlike = Less (nearest, min_sim)
    class_number = Where (unlike, none_of_these, winner)
    label = Gather (class_names, class_number)
}"""


def to_onnx(classifier: Classifier) -> bytes:
    before, after = parser.parse_graph(BEFORE), parser.parse_graph(AFTER)
    middle = onnx.load(network.path()).graph
    constants = [numpy_helper.from_array(value, name) for name, value in _constants(classifier).items()]
    graph = helper.make_graph(
        [*before.node, *middle.node, *after.node],
        "lookalike",
        before.input,
        after.output,
        [*middle.initializer, *constants],
    )
    model = helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", OPSET)])
    helper.set_model_props(model, {"classes": json.dumps(classifier.classes)})
    return bytes(model.SerializeToString())


def _constants(classifier: Classifier) -> dict[str, Array]:
    classes, codes = np.unique(classifier.labels, return_inverse=True)
    shift = classifier.centre * classifier.vectors.mean(axis=0, dtype=np.float64)
    centred = classifier.vectors - shift
    floats = {
        "white": 255,
        "channel_means": 255 * np.reshape(network.MEAN, (3, 1, 1)),
        "channel_deviations": 255 * np.reshape(network.STD, (3, 1, 1)),
        "shift": shift,
        "tiny": TINY,
        "example_units": centred.T / np.maximum(np.linalg.norm(centred, axis=1), TINY),
        "never": -np.inf,
        "min_sim": NEVER_REJECT if classifier.min_sim is None else classifier.min_sim,
    }
    whole_numbers = {
        "first_axis": [0],
        "side": [SIDE],
        "k": [min(classifier.k, len(codes))],
        "example_classes": codes,
        "class_numbers": np.arange(len(classes)),
        "none_of_these": [-1],
    }
    return {
        **{name: np.asarray(value, np.float32) for name, value in floats.items()},
        **{name: np.asarray(value, np.int64) for name, value in whole_numbers.items()},
        "class_names": np.array([*classes.tolist(), ""], object),  # so -1 picks the empty name
    }
