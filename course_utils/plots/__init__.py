"""The lessons' still figures. Each function draws one, and names the data set that it shows."""

from .charts import accuracies, cosines, draws, flattery, fold_scores
from .diagrams import angles, centring, folds, pipeline, unit_balls
from .galleries import as_numbers, classes, differences, neighbours, pictures, vectors

__all__ = [
    "accuracies", "angles", "as_numbers", "centring", "classes", "cosines", "differences", "draws",
    "flattery", "fold_scores", "folds", "neighbours", "pictures", "pipeline", "unit_balls", "vectors",
]  # fmt: skip
