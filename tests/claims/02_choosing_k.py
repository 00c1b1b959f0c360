from support import numbers, printed


def hold(notebook):
    assert numbers(printed(notebook, "final-run").splitlines()[-1])[0] < 70
