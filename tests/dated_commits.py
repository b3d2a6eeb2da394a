"""Commits with a chosen day and author."""


def commit_on(repo, day, files, message="A change", author="Kim"):
    repo.stage(files)
    when = f"{day}T12:00:00Z"
    who = {"GIT_AUTHOR_NAME": author, "GIT_AUTHOR_EMAIL": f"{author.split()[0].lower()}@example.org"}
    repo.git(
        "commit", "--quiet", "--message", message, env={"GIT_AUTHOR_DATE": when, "GIT_COMMITTER_DATE": when, **who}
    )
    return repo.git("rev-parse", "HEAD").stdout.strip()
