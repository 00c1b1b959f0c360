import re

from support import cell, numbers, printed

from .figures import figure_text


def hold(notebook):
    _walking_downhill(notebook)
    _gradients(notebook)
    _training(notebook)
    _closing_table(notebook)


def _walking_downhill(notebook):
    crawls, arrives, bounces, diverges = map(numbers, printed(notebook, "steps-run").splitlines()[-4:])
    assert crawls[-1] > 2.5
    assert arrives[-1] < 0.05
    assert bounces[1:4] == [3, -3, 3]
    assert diverges[1:4] == [3, -6, 12]
    by_chance, by_descent = numbers(" ".join(re.findall(r"[\d.]+%", printed(notebook, "race-result"))))
    assert 12 < by_chance < by_descent - 5
    flat, falling, jumping, gone = map(
        float, re.findall(r"to ([\d.e+]+)", figure_text(notebook, "sizes-run"))
    )
    assert falling < 2 < 2.2 < flat < 2.31 < jumping < 50 < 1e9 < gone


def _gradients(notebook):
    assert numbers(printed(notebook, "hinge-by-nudging")) == [0, 0, -1, -2, 1, 2]
    assert numbers(printed(notebook, "softmax-by-nudging")) == [0.03, 0.06, -0.4, -0.79, 0.37, 0.73]
    assert numbers(printed(notebook, "two-pictures")) == [-3, -1, 1, -0.5, 2, 1.5] * 2
    gaps = [float(line.split()[-1]) for line in printed(notebook, "gradient-check-run").splitlines()]
    hinge_coarse, hinge_fine, softmax_coarse, softmax_fine = gaps
    assert max(hinge_fine, softmax_fine) < 1e-7
    assert hinge_coarse > 30 * softmax_coarse
    assert numbers(printed(notebook, "kink-run")) == [0, 0, 0.5, 1]


def _training(notebook):
    cosines = numbers(printed(notebook, "batches-run"))[1::2]
    assert cosines == sorted(cosines)
    assert cosines[2] > 0.7
    for cell_id in ("hinge-training", "softmax-training"):
        (last_frame,) = cell(notebook, cell_id).outputs
        assert re.match(r"Step (\S+) of \1,", last_frame.data["text/plain"])
        assert last_frame.data["text/html"].count("The template for") == 10
    hinge, softmax = (numbers(line)[0] for line in printed(notebook, "exam-run").splitlines()[:2])
    assert min(hinge, softmax) >= 38
    assert abs(hinge - softmax) < 4


def _closing_table(notebook):
    accuracy, megabytes = {}, {}
    for line in cell(notebook, "closing-run").outputs[-1].data["text/plain"].splitlines()[1:]:
        features, _, method, _, score, _, _, kept = line.split(" | ")
        accuracy.setdefault((features, method), []).append(numbers(score)[0])
        megabytes.setdefault((features, method), []).append(numbers(kept)[0])
    methods = ("neighbours", "linear")
    assert min(accuracy["embeddings", each][0] for each in methods) > max(
        accuracy["pixels", each][-1] for each in methods
    )
    assert accuracy["embeddings", "linear"][-1] >= 83
    assert set(megabytes["embeddings", "linear"]) == {0.06}
    for features in ("pixels", "embeddings"):
        assert accuracy[features, "linear"][-1] >= accuracy[features, "neighbours"][-1]
        assert megabytes[features, "neighbours"][-1] > 40 * megabytes[features, "linear"][-1]
