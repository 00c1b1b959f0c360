"""The built-in rendered pictures and the manifest of downloads. Installed as `lookalike_data`."""
