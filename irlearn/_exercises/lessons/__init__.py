"""One module for each lesson, holding its `EXERCISES`. See docs/exercises.md."""
