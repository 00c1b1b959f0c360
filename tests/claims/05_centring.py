import re

from support import printed


def hold(notebook):
    assert re.findall(r"called (\w+)", printed(notebook, "query-run")) == ["orange", "lemon"]
    assert re.findall(r"(\d+) of 18", printed(notebook, "leave-run")) == ["15", "17"]
