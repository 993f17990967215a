"""Live explorers. A scene says what to show for some settings, and `Explorer` keeps it on screen."""
