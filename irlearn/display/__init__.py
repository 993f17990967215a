"""What a reader sees: formulas, workings, charts and tables.

A measure's formula is read into sympy by `notation`, filled with numbers by `substitution` and
`working`, and printed by `typesetting`. A chart is a plain value, made in `kinds`, that `svg`
paints for a page and `draw` for matplotlib.
"""
