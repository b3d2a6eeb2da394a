name: Test

on:
  push:
    branches: [main]
  pull_request:
  merge_group:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  test:
    name: Test on ${{ matrix.os }}, Python ${{ matrix.python }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.10", "3.14"]
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-python@ece7cb06caefa5fff74198d8649806c4678c61a1 # v6.3.0
        with:
          python-version: ${{ matrix.python }}
      - if: runner.os == 'macOS'
        run: brew install libomp
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install --yes --no-install-recommends libexec-maven-plugin-java
      - run: python -m pip install --editable ".[test]"
      - run: ruff check
      - run: ruff format --check
      - run: mypy
      - run: lint-imports
      - run: pytest --numprocesses auto --dist loadfile
        env:
          SATDGATE_TEST_FULL_INSTALL: "1"

  gate:
    name: The action on ${{ matrix.container || matrix.os }}
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }} # zizmor: ignore[unpinned-images] the point is to follow what users run
    timeout-minutes: 10
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        container: [""]
        include:
          - os: ubuntu-latest
            container: maven:3-eclipse-temurin-17
    steps:
      # With no credentials kept, the gate could not fetch its base from a private repository.
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          fetch-depth: 0
          persist-credentials: false
      - id: satdgate
        uses: ./ # zizmor: ignore[self-repository] actionlint 1.7 refuses the newer `$/`
      - name: The action wrote its report
        shell: bash
        env:
          REPORT: ${{ steps.satdgate.outputs.junit }}
        run: grep --quiet "<testcase" "$REPORT"
