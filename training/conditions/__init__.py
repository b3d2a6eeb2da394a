"""Measures how well conditions and build files are read. Nothing here is trained."""
