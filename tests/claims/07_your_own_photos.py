from support import cell, numbers, printed


def shown(notebook, cell_id):
    return " ".join(each.get("data", {}).get("text/plain", "") for each in cell(notebook, cell_id).outputs)


def hold(notebook):
    audit = shown(notebook, "audit-run")
    assert "centred  24 of 24 right (95% interval: 86% to 100%)" in audit
    assert "Warning" not in audit
    assert "another day" in audit
    assert numbers(printed(notebook, "tuesday-run")) == [23, 24, 18, 24]
    matrix = "good, called good: 6, faulty: 6; faulty, called good: 0, faulty: 12"
    assert matrix in shown(notebook, "confusion-run")
    unanimous, avocados = numbers(printed(notebook, "avocado-run"))
    assert unanimous > avocados / 2
    good, faulty, strangers = (
        numbers(row) for row in shown(notebook, "mend-run").splitlines()[-1].split(";")
    )
    assert (good[1], faulty[0]) == (0, 1)
    assert 1 < good[2] + faulty[2] < 5
    assert strangers == [0, 0, avocados]
    assert "['good', None]" in shown(notebook, "save-run")
