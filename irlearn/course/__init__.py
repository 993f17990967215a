"""The lessons' own content: each has a module of exercises, and some a scene beside it."""
