"""Measures the removal audit against the published labels."""
