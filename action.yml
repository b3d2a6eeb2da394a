name: satdgate
description: Judge the self-admitted technical debt that a change brings to Java code
branding:
  icon: check-circle
  color: blue

inputs:
  config:
    description: The policy file. By default, .satdgate.yaml as it is in the base commit.
    default: ""
  base:
    description: A branch, tag or commit to compare with. By default, the base that the event names.
    default: ""
  fail-on:
    description: error, warning or never. By default, what the policy says.
    default: ""
  tracker:
    description: github, to look tickets up in this repository's issues with the workflow's token.
    default: ""
  command:
    description: check judges the change. scan lists all open debt, as code scanning needs.
    default: check
  working-directory:
    description: Where the repository is checked out. The other paths are relative to it.
    default: .
  junit:
    description: Where to write the JUnit report. Empty for none.
    default: satdgate-junit.xml
  sarif:
    description: Where to write a SARIF report.
    default: ""
  json:
    description: Where to write a JSON report.
    default: ""
  html:
    description: Where to write an HTML report.
    default: ""

outputs:
  passed:
    description: true or false. Also false when the gate could not run.
    value: ${{ steps.gate.outputs.passed }}
  errors:
    description: The number of errors.
    value: ${{ steps.gate.outputs.errors }}
  warnings:
    description: The number of warnings.
    value: ${{ steps.gate.outputs.warnings }}
  notices:
    description: The number of notices.
    value: ${{ steps.gate.outputs.notices }}
  added:
    description: The number of debts added.
    value: ${{ steps.gate.outputs.added }}
  paid:
    description: The number of debts paid.
    value: ${{ steps.gate.outputs.paid }}
  silenced:
    description: The number of debt comments removed while their code stayed as it was.
    value: ${{ steps.gate.outputs.silenced }}
  deleted:
    description: The number of debts deleted along with their code.
    value: ${{ steps.gate.outputs.deleted }}
  junit:
    description: The absolute path of the JUnit report, if one was written.
    value: ${{ steps.gate.outputs.junit }}
  sarif:
    description: The absolute path of the SARIF report, if one was written.
    value: ${{ steps.gate.outputs.sarif }}
  json:
    description: The absolute path of the JSON report, if one was written.
    value: ${{ steps.gate.outputs.json }}
  html:
    description: The absolute path of the HTML report, if one was written.
    value: ${{ steps.gate.outputs.html }}

runs:
  using: composite
  steps:
    - id: locate
      name: Name the environment
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/run.sh" locate

    - id: restore
      uses: actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ steps.locate.outputs.folder }}
        key: ${{ steps.locate.outputs.key }}

    # Not setup-python, whose builds run only on the glibc of GitHub's own images.
    - id: uv
      if: steps.restore.outputs.cache-hit != 'true'
      uses: astral-sh/setup-uv@20cfd1bf945f4377ade1205e4dbc17946fc9a30d # v10.0.1
      env:
        UV_NO_MODIFY_PATH: "1"
      with:
        version: latest-known
        enable-cache: false
        add-problem-matchers: false

    - id: install
      name: Install satdgate
      shell: bash
      env:
        SATDGATE_ENVIRONMENT: ${{ steps.locate.outputs.folder }}
        SATDGATE_UV: ${{ steps.uv.outputs.uv-path }}
      run: bash "$GITHUB_ACTION_PATH/action/run.sh" install

    # Saved now, since a job that the gate fails would save nothing at its end.
    - if: steps.install.outputs.installed == 'true'
      uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ steps.locate.outputs.folder }}
        key: ${{ steps.locate.outputs.key }}

    - id: gate
      name: Run satdgate
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        SATDGATE_ENVIRONMENT: ${{ steps.locate.outputs.folder }}
        WORKFLOW_TOKEN: ${{ github.token }}
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_TRACKER: ${{ inputs.tracker }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_JUNIT: ${{ inputs.junit }}
        INPUT_SARIF: ${{ inputs.sarif }}
        INPUT_JSON: ${{ inputs.json }}
        INPUT_HTML: ${{ inputs.html }}
      run: bash "$GITHUB_ACTION_PATH/action/run.sh" gate
