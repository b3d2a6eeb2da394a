"""Whether a change made a file easier or harder to read, and why."""
