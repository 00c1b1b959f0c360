import pytest
from support import numbers, printed

from .figures import figure_text


def hold(notebook):
    alone, penalised, rescaled = (
        numbers(printed(notebook, cell_id).replace("l2_", ""))[1::2]
        for cell_id in ("scaling-run", "penalty-run", "margin-run")
    )
    assert alone[0] > 0 == max(alone[1:])
    assert min(penalised) == penalised[1]
    assert rescaled == pytest.approx([10 * each for each in penalised], abs=0.05)
    assert "[0.09 0.67 0.24]" in printed(notebook, "overflow")
    assert "[nan nan nan]" in printed(notebook, "overflow")
    assert "0.99" in printed(notebook, "softmax-run")
    assert numbers(printed(notebook, "sanity-run")) == [9, 2.3]

    accuracy, *losses = map(numbers, figure_text(notebook, "real-figure").splitlines()[1:])
    assert accuracy[0] == accuracy[2]
    for (start, first_scale, _, last_scale, best_scale), blank in zip(losses, [9, 2.3], strict=True):
        assert start == pytest.approx(blank, rel=0.03)
        assert first_scale < best_scale < 0.7 * last_scale
    extremes = figure_text(notebook, "extremes").splitlines()[1:]
    assert ["✓" in line for line in extremes] == [True] * 7 + [False] * 7
