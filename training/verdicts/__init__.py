"""Measures the rules that need no model, on real comments: tags, tickets, dates, generated files and rewordings."""
