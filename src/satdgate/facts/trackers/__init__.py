"""Looks tickets up in GitHub, GitLab or Jira. Only `lookup` and what it imports use the network."""
