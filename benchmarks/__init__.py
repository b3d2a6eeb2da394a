"""Timings and stress runs. None of this is part of the tests or of the wheel."""
