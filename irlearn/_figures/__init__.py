"""Charts: described as plain values, and drawn by matplotlib for reports and explorers alike."""
