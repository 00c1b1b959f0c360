import json
import sys
import warnings

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from course_utils import check, provided, working
from course_utils.checks import judge
from course_utils.checks.cases import challenge_names
from course_utils.checks.comparing import difference, identical
from course_utils.checks.plain import Packer, plain

plain_data = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False)
    | st.text(max_size=4)
    | arrays.arrays(st.sampled_from(["u1", "i8", "f4", "U3"]), arrays.array_shapes(max_side=3)),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.integers() | st.text(max_size=5), inner, max_size=3)
    ),
    max_leaves=6,
)


@given(plain_data)
def test_plain_data_survives_json(value):
    packer = Packer()
    packed, table = json.loads(json.dumps([packer.pack(value), packer.arrays], allow_nan=False))
    assert identical(Packer(table).unpack(packed), value)


@given(arrays.mutually_broadcastable_shapes(num_shapes=2, max_dims=3, max_side=3))
def test_shapes_never_broadcast(shapes):
    a, b = shapes.input_shapes
    assert (difference(plain(np.ones(a)), plain(np.ones(b)), 0) is None) == (a == b)


@settings(max_examples=400)
@given(st.sampled_from(challenge_names()), plain_data)
def test_whatever_an_answer_returns_it_gets_a_verdict(name, value):
    verdict = judge(name, lambda *_: value)
    assert verdict.status == "failed"
    assert "not right yet" in verdict._repr_mimebundle_()["text/html"]


def stub(*_):
    raise NotImplementedError()


def test_the_plain_text_of_a_verdict_is_its_bare_score(references):
    verdicts = [
        judge("l1_distances", answer) for answer in (references["l1_distances"], stub, lambda q, e: 0)
    ]
    assert [verdict.status for verdict in verdicts] == ["passed", "not started", "failed"]
    assert [verdict._repr_mimebundle_()["text/plain"] for verdict in verdicts] == ["2", "0", "0"]


class Agreeable(float):
    def __eq__(self, other):
        return True

    __hash__ = float.__hash__


def sorts_in_place(predicted, actual):
    score = np.mean(predicted == actual)
    predicted.sort()
    return score


@pytest.mark.parametrize(
    ("answer", "mistake"),
    [
        (lambda predicted, actual: Agreeable(), None),
        (lambda predicted, actual: float("nan"), None),
        (lambda predicted, actual: [np.mean(predicted == actual)], "wrong shape"),
        (lambda predicted, actual: sys.exit(), None),
        (lambda predicted: 1, "wrong arguments"),
        (lambda predicted, actual: print(np.mean(predicted == actual)), "printed, not returned"),
        (lambda predicted, actual: None, "nothing returned"),
        (sorts_in_place, "input changed"),
    ],
)
def test_wrong_in_ways_that_any_challenge_can_be(answer, mistake):
    verdict = judge("accuracy", answer)
    assert (verdict.status, verdict.mistake) == ("failed", mistake)


def test_warnings_and_prints_cost_nothing_and_stay_inside(capsys):
    def noisy(predicted, actual):
        warnings.warn("harmless", stacklevel=1)
        print("debugging", file=sys.stderr)
        return np.mean(predicted == actual)

    assert judge("accuracy", noisy).passed
    assert capsys.readouterr() == ("", "")


def test_the_two_rules_of_the_distance_functions():
    def all_at_once(queries, examples):
        return np.abs(queries[:, None].astype(np.float32) - examples).sum(axis=2)

    def pair_by_pair(queries, examples):
        return [[np.abs(query.astype(float) - example).sum() for example in examples] for query in queries]

    assert judge("l1_distances", all_at_once).mistake == "Q×N×D array"
    assert judge("l1_distances", pair_by_pair).mistake == "loop over pairs"


def test_an_error_is_shown_at_the_students_line_and_as_text():
    def broken(predicted, actual):
        raise ValueError("<script>alert(1)</script>")

    verdict = judge("accuracy", broken)
    assert 'raise ValueError("<script>' in verdict.message
    assert "course_utils" not in verdict.message
    assert "<script>" not in verdict._repr_mimebundle_()["text/html"]


def test_an_unwritten_prerequisite_is_named():
    notebook = {}
    exec("def cosine(a, b): raise NotImplementedError()\ndef nearest(e, v, k): return cosine(v, v)", notebook)
    assert "It calls `cosine`, which is not written yet" in judge("nearest", notebook["nearest"]).message


def test_check_finds_the_challenge_by_the_notebooks_name_for_it():
    notebook = {"check": check}
    exec(
        "accuracy = lambda p, a: (p == a).mean()\ngood = check(accuracy)\n"
        "accuracy = 0.3\nbad = check(accuracy)",
        notebook,
    )
    assert notebook["good"].passed
    assert "not a function" in notebook["bad"].message


def test_working_hands_back_only_an_answer_that_passes(references):
    def accuracy(predicted, actual):
        return 1

    assert working(accuracy) is provided.accuracy
    assert working(references["accuracy"]) is references["accuracy"]

    def mean_vector(vectors):
        return vectors.mean(axis=0).tolist()

    assert working(mean_vector)(np.ones((2, 3))).shape == (3,)
