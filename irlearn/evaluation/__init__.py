"""Scoring whole runs, and comparing them.

`evaluate` scores one run, and gives an `Evaluation` (in `result`). `compare` scores several on the
same queries, tests their differences with `significance`, and gives a `Comparison`.
"""
