import re

from support import numbers, printed


def hold(notebook):
    assert numbers(printed(notebook, "agreement-run")) == [0, 15, 15, 15]
    assert "Right on 100%" in printed(notebook, "faults-figure")
    assert re.findall(r"k = \d: (\w+)", printed(notebook, "leaf-run"))[::2] == ["lemon", "lemon"]
