"""Live explorers. A scene says what to show, and `Explorer` keeps it on screen."""
