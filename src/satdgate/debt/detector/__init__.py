"""Finds debt that carries no tag."""
