"""The measures. Each has one module: its function, its arithmetic, its formula and its record.

A formula imports its notation when it is called, so that scoring never loads sympy.
"""
