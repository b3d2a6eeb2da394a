# Each hook names its stages: without them pre-commit would run it again at every other installed stage.
- id: satdgate
  name: satdgate
  description: Judge the technical debt and the readability of a Java change.
  entry: satdgate check
  language: python
  pass_filenames: false # the change is read from git, in one call
  always_run: true # a commit that only deletes files passes no names
  verbose: true # or a passing run's warnings would be hidden
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: satdgate-scan
  name: satdgate (whole tree)
  description: Judge every open debt in the tree as if it had just been added.
  entry: satdgate scan --fail-on error
  language: python
  pass_filenames: false
  always_run: true
  verbose: true
  stages: [pre-commit, manual]
  minimum_pre_commit_version: 3.2.0

- id: satdgate-message
  name: satdgate (commit message)
  description: Check the commit message against the change, and against debts that name the tickets it closes.
  entry: satdgate check --only readability-claim --only ready-debt
  args: [--message-file] # pre-commit appends the file, so keep this last when you set args
  language: python
  always_run: true
  verbose: true
  stages: [commit-msg]
  minimum_pre_commit_version: 3.2.0
