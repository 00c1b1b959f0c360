"""From the notebooks in submitted/ to the gradebook, the grade list, feedback and the class report."""
