"""Trains and measures the readability model."""
