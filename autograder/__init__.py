"""Everything that only an instructor or an author needs: challenges, the build, nbgrader support."""
