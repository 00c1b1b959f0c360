import re

from support import numbers, printed

from .figures import figure_text


def hold(notebook):
    assert re.findall(r"score (\d+)", figure_text(notebook, "by-hand-figure")) == ["8", "0", "5"]
    assert "Winning columns: [0 1 2]" in printed(notebook, "scores-run")

    def answers(cell_id):
        counts = re.findall(r"(\d+) right, (\d+) wrong", figure_text(notebook, cell_id))
        return [int(right) + int(wrong) for right, wrong in counts]

    assert max(answers("no-bias")) > 250
    assert min(answers("with-bias")) > 0
    assert numbers(figure_text(notebook, "with-bias"))[0] > 20
    assert numbers(figure_text(notebook, "limit-figure")) == [100, 75]
    assert "as before: True" in printed(notebook, "trick-run")
    assert "10 × 3,073 = 30,730" in printed(notebook, "trick-run")
