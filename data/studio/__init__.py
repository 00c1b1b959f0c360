"""The studio: renders the built-in pictures from seeds. See docs/studio.md."""
