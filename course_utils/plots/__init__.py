"""The lessons' still figures. Each function draws one, and names the data set that it shows."""

from .charts import accuracies, cosines, costs, draws, flattery, fold_scores, paired, sweeps
from .diagrams import angles, centring, folds, pipeline, unit_balls
from .galleries import as_numbers, classes, differences, images, neighbours, pictures, vectors

__all__ = [
    "accuracies", "angles", "as_numbers", "centring", "classes", "cosines", "costs", "differences", "draws",
    "flattery", "fold_scores", "folds", "images", "neighbours", "paired", "pictures", "pipeline", "sweeps",
    "unit_balls", "vectors",
]  # fmt: skip
