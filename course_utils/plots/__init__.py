"""The lessons' still figures. Each function draws one, and names the data set that it shows."""

from .charts import accuracies, cosines, costs, draws, flattery, fold_scores, paired, sweeps
from .classifiers import easiest_and_hardest, one_line, predictions, scoring, templates
from .diagrams import angles, centring, folds, pipeline, unit_balls
from .galleries import as_numbers, classes, differences, images, neighbours, pictures, vectors
from .learning import comparison, curves, descents, race, slope, tuning

__all__ = [
    "accuracies", "angles", "as_numbers", "centring", "classes", "comparison", "cosines", "costs", "curves",
    "descents", "differences", "draws", "easiest_and_hardest", "flattery", "fold_scores", "folds", "images",
    "neighbours", "one_line", "paired", "pictures", "pipeline", "predictions", "race", "scoring", "slope",
    "sweeps", "templates", "tuning", "unit_balls", "vectors",
]  # fmt: skip
