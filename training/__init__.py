"""Mines, trains and evaluates satdgate's models. Not shipped; see docs/training.md."""
