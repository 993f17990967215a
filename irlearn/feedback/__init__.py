"""Known mistakes and rival conventions, and finding them in a number or a function."""
