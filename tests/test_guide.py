"""What the instructor's guide shows, done as it shows it."""

import re

from classes import FIRST, FULL, changed, feedback, grade, grade_list, hand_in, new_class, solved
from support import ROOT, need

from autograder.casework import hidden_cases, public_cases
from autograder.challenges import pixels
from benchmarks import browser
from course_utils.checks.judging import judge_outcomes
from course_utils.checks.running import run_cases


def test_its_new_challenge_names_its_mistake():
    names = dict(vars(pixels))
    for block in re.findall(
        r"```python\n(.*?)```", (ROOT / "docs" / "instructors.md").read_text("utf-8"), re.DOTALL
    ):
        exec(block, names)
    challenge, reference = names["LARGEST_GAP"], names["largest_gap"]
    cases = public_cases(challenge, reference)
    answers = [*challenge.alternatives, challenge.mistakes[0].implementation]
    verdicts = [judge_outcomes(cases, run_cases(answer, cases.cases, [])) for answer in answers]
    assert [(verdict.passed, verdict.mistake) for verdict in verdicts] == [
        (True, None),
        (False, "signs kept"),
    ]
    assert hidden_cases(challenge, reference, "secret").cases


def test_a_written_answer_is_marked_in_the_formgrader_and_cannot_run_there(run_folder, tmp_path):
    need(browser.CHROMIUM, "Chromium")
    folder = new_class(run_folder, tmp_path / "class")
    answer = "My answer. <script>window.ran = true</script><img src=x onerror='window.ran = true'>"
    hand_in(folder, "a", changed(solved(folder, FIRST), written=answer))
    grade(folder)
    with (
        browser.server(folder, "autograder", "formgrader", str(folder)) as (address, token),
        browser.new_page() as page,
    ):
        page.route(re.compile(r"^https:"), lambda route: route.abort())  # nbgrader asks the web for MathJax
        page.goto(f"{address}/formgrader?token={token}")
        page.get_by_role("link", name="Manual Grading").click()
        for name in (FIRST, FIRST, "Submission #1"):
            page.locator("#main-table").get_by_role("link", name=name).click()
            page.wait_for_load_state("networkidle")
        assert page.get_by_text(answer).count() == 1 and not page.evaluate("window.ran")
        assert page.get_by_text("accuracy: passed").count() == 1
        for field, text in (("input#written", "2"), ("#written-comment", "Well put.")):
            with page.expect_response(lambda response: response.request.method == "PUT"):
                page.fill(field, text)
                page.locator(field).blur()
    grade(folder)
    assert list(grade_list(folder)["a", FIRST].values())[2:] == [str(FULL + 2), str(FULL + 2), "graded"]
    assert "Well put." in feedback(folder, "a")
