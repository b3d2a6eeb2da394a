"""A pre-commit hook and CI gate for self-admitted technical debt in Java."""

__version__ = "0.2.0"
