"""The policy file and its rules."""
