"""Java source: comments, members and the structural diff."""
