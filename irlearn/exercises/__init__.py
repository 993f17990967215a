"""Exercises, practice problems and exams: a question, with its check, hints and solution.

A `task` states a question, and each kind has a file: `computing`, `choice`, `construct` and
`coding`. `exercise` is what a student holds. `practice` draws new tasks, and `exam` prints them.
"""
