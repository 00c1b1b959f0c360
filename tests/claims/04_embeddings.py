from support import numbers, printed


def hold(notebook):
    rows = [numbers(line)[1:] for line in printed(notebook, "cosine-use").splitlines()[1:]]
    avocados, *others = rows
    assert min(avocados) < max(map(max, others)) < max(avocados)
    assert "The vote says orange. The truth is lemon." in printed(notebook, "query-run")
    assert printed(notebook, "teach-run").endswith("say lemon\n")
    assert numbers(printed(notebook, "mean-run"))[0] > 0.7
