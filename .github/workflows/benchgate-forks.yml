# Posts the verdict of a pull request from a fork, whose own token cannot. This runs from the default
# branch with a write token, so it must never check out or run the fork's code.
name: benchgate for forks

on:
  workflow_run:
    workflows: [benchgate]
    types: [completed]

permissions: {}

jobs:
  report:
    if: >-
      github.event.workflow_run.event == 'pull_request' &&
      github.event.workflow_run.head_repository.full_name != github.repository &&
      contains(fromJSON('["success", "failure"]'), github.event.workflow_run.conclusion)
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      actions: read
      checks: write
      contents: read
      pull-requests: write
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v8
        with:
          pattern: benchgate-verdict-*
          merge-multiple: true
          path: ${{ runner.temp }}/verdicts
          run-id: ${{ github.event.workflow_run.id }}
          github-token: ${{ github.token }}
      - uses: ./
        with:
          command: report
          args: |
            "${{ runner.temp }}/verdicts/*.json"
          fail-on-regression: false
