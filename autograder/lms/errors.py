"""The error for the user, loaded only when it is raised: its module imports NumPy."""


def refusal(message: str) -> Exception:
    from course_utils.base import CourseError

    return CourseError(message)
