"""Exams: many versions of one paper, with a key, for print or for Moodle."""
