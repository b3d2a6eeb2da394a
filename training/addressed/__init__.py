"""Learns whether the edit beside a removed debt comment dealt with it."""
