"""The student notebooks and their sources. Installed as `lookalike_notebooks`."""
