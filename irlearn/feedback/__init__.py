"""Known mistakes and rival conventions, and finding them in a number or a function.

`mistakes/` lists them for each measure. `diagnose` looks for those that give a student's number,
and `implementation` for those that give the numbers of a student's function.
"""
