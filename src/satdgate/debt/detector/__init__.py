"""Finds debt that carries no tag, and tells what kind a debt is."""
