"""Exercises and practice problems: a question, with its check, hints and solution."""
