from support import numbers, printed


def hold(notebook):
    assert 15 < numbers(printed(notebook, "try-run").splitlines()[-1])[0] < 70
