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
      - uses: %action
