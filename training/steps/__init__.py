"""Learns which of the candidates for a next step is worth printing."""
