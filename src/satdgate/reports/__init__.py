"""One module a format: a result in, text out."""
