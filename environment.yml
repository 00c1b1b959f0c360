# conda env create -f environment.yml, then: conda activate lookalike && lookalike start
name: lookalike
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - pip
  - pip:
      - --requirement requirements/course.txt
      - --editable .
