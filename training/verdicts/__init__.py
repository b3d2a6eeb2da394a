"""Measures the rules that need no model on real comments and commits: tags, tickets, rewordings, blocks and more."""
