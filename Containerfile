# The grader with its sandbox, for macOS and Windows. docs/sandbox.md shows how to use it.
FROM python:3.12-slim
RUN apt-get update -qq && apt-get install -y -qq --no-install-recommends libseccomp2 && rm -r /var/lib/apt/lists
COPY requirements/course.txt /root/lookalike/requirements/
RUN pip install --no-cache-dir --no-deps --requirement /root/lookalike/requirements/course.txt
# By name, so that no class folder or student's work is copied into the image.
COPY pyproject.toml README.md LICENSE /root/lookalike/
COPY autograder /root/lookalike/autograder
COPY course_utils /root/lookalike/course_utils
COPY data /root/lookalike/data
COPY notebooks /root/lookalike/notebooks
# If the kernel has no Landlock, submissions run as a user who owns nothing and cannot enter /root.
RUN pip install --no-cache-dir --no-deps /root/lookalike \
 && python -P -c "from autograder.sandbox.confinement import lock_answers_away as lock; lock()" \
 && chmod 700 /root
WORKDIR /root/work
ENTRYPOINT ["lookalike-class"]
