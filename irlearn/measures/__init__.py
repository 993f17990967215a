"""The measures, each in a file of its own. Start with `average_precision.py`.

A measure's file has its definition, its arithmetic, its formula and its public function, and ends
with the record that `catalogue` lists. Input is checked in `inputs`, and joined in `ranking` into
a `JudgedRanking`, which is all that the arithmetic reads.
"""
