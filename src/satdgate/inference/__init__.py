"""The shipped models' files and the two runtimes that run them."""
