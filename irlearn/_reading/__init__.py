"""Reading qrels and runs in any ordinary form, and writing them.

Every form first becomes `Rows` (see sources.py). The checks and the ordering are then done once,
in qrels.py and run.py.
"""
