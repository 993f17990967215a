"""Scoring whole runs, and comparing them."""
