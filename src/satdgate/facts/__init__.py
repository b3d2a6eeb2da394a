"""Facts about the repository, read at the judged commit and only when something asks for them."""
