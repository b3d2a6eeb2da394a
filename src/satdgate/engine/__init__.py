"""Runs the analyses over a change or a tree. The hook, CI, history and training all come through here."""
