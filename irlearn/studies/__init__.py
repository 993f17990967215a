"""Tools for studying an evaluation itself: its pool, its assessors, its measures and its data."""
