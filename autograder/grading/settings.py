"""A class's nbgrader configuration, as far as grading needs it."""

import sys
from pathlib import Path

from jupyter_core.paths import jupyter_config_path
from nbgrader.coursedir import CourseDirectory
from nbgrader.plugins import LateSubmissionPlugin
from nbgrader.preprocessors import AssignLatePenalties
from traitlets.config import Application, Config

from course_utils.base import CourseError

from .paper import SECONDS_PER_CELL

LAYOUT = ("directory_structure", "submitted_directory", "release_directory", "autograded_directory")
WITHOUT_LIMIT_SECONDS = 3600


def seconds_per_cell(config: Config) -> float:
    seconds = config.Execute.get("timeout", config.ExecutePreprocessor.get("timeout", SECONDS_PER_CELL))
    return float(seconds) if seconds and seconds > 0 else WITHOUT_LIMIT_SECONDS


def trusts_submissions(config: Config) -> bool:
    return config.Sandbox.get("trust_submissions") is True


def require_class(folder: Path) -> None:
    if not (folder / "nbgrader_config.py").is_file():
        raise CourseError(f"{folder} is not a class folder. The command `init` makes one.")


class Settings:
    def __init__(self, folder: Path) -> None:
        require_class(folder)
        sys.path.append(str(folder))  # for the class's own plug-ins
        loader = Application(raise_config_file_errors=True)
        try:
            loader.load_config_file("nbgrader_config", [str(folder), *jupyter_config_path()])
            self.config: Config = loader.config
            self.config.CourseDirectory.root = str(folder)
            course, late = CourseDirectory(config=self.config), AssignLatePenalties(config=self.config)
            late.init_plugin()
        except Exception as error:
            raise CourseError(f"{folder / 'nbgrader_config.py'} has an error: {error}") from error
        if changed := [name for name in LAYOUT if getattr(course, name) != course.trait_defaults(name)]:
            raise CourseError(
                f"This command needs nbgrader's usual folders, but the class sets {changed[0]}."
            )
        self.gradebook_url: str = course.db_url
        self._late = late.plugin_inst

    def late_penalty(self, student: str, score: float, seconds_late: float) -> float | None:
        if type(self._late) is LateSubmissionPlugin and self._late.penalty_method == "none":
            return None
        penalty = self._late.late_submission_penalty(student, score, seconds_late) if seconds_late else 0
        return float(min(max(penalty or 0, 0), score))
