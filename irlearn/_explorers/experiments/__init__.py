"""The scenes that one lesson needs. Each module has a `scene()`, and is found by its name."""
