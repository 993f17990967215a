"""Exams: many versions of one paper, with a key, for print or for Moodle.

`questions` makes one question, and `exam` sets them all. `documents` says what the papers and the
key hold, and `blocks` and `moodle` write that out.
"""
