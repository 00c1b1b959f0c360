from support import printed


def hold(notebook):
    assert printed(notebook, "shuffle-run").endswith("Every neighbour is the same: True\n")
