"""The removal-strategy network: `python -m training.advice` rebuilds it."""
