"""Trains the detector of untagged debt; see models/detector/README.md."""
