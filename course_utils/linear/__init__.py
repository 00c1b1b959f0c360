"""Linear classifiers, their losses, and training by gradient descent."""

from .comparison import compare
from .rows import Rows, prepare
from .training import Learner, path, tune

__all__ = ["Learner", "Rows", "compare", "path", "prepare", "tune"]
