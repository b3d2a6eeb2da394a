"""Replays past commits through the engine and the policy, and reports the trend."""
