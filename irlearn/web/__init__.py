"""The web edition: the lessons and the docs as a static site."""
