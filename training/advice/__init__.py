"""The network of asks and strategies: `python -m training.advice` rebuilds it."""
