"""Tools for studying an evaluation itself: its judgments, its measures and its data.

They cover pooling, judging, agreement, clicks, tuning and the stability of measures, and load the
test collections that the lessons use.
"""
