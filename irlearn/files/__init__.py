"""Reading qrels and runs in any ordinary form, and writing them.

Data goes one way. Every source becomes `Rows` (sources.py), which are checked and put in order
once (qrels.py and run.py). tidy_files.py and big_runs.py are short cuts, which change no result.
"""
