"""The numbers that the forests read."""
