"""Formulas, the working that comes from them, and the measures' own source."""
