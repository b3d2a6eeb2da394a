"""Ranks the open debt, and says why each stands where it does."""
