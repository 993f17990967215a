"""Exams: many versions of one paper, with a key, for print or for Moodle.

`exam` sets the questions, `documents` says what the papers and the key hold, and `blocks` and
`moodle` write that out.
"""
