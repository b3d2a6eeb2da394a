name: satdgate
on:
  pull_request:
  merge_group:
  push:
    branches: [%default_branch]
permissions:
  contents: read
jobs:
  satdgate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: astral-sh/setup-uv@v10.0.1
      - run: >-
          uvx --python '>=3.10,<3.15' --from %requirement
          satdgate check --ci --report junit=satdgate-junit.xml
          --report github=/dev/stdout --report "markdown=$GITHUB_STEP_SUMMARY"
