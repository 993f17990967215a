"""From judgments and a ranking, in whatever form they come, to the value that measures read."""
