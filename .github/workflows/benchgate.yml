# The performance gate. Only `measure` runs this repository's code, and its token cannot write.
name: benchgate

on:
  push:
    branches: ['main']
  pull_request:
  merge_group:
  workflow_dispatch:

permissions: {}

# One group per commit: in a shared group, a newer trunk run would cancel one that is waiting.
concurrency:
  group: benchgate-${{ github.event_name }}-${{ github.event.pull_request.number || github.sha }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  measure:
    strategy:
      fail-fast: false
      matrix:
        # Pinned, because a new image is a new machine. Add macos-15 or ubuntu-24.04-arm here.
        runner: [ubuntu-24.04]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    permissions:
      contents: read
      pull-requests: read # to find a Perf-Accept line that a squash dropped
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
          submodules: recursive

      # Install here whatever the manifest's commands need.
      - run: ci/install-packages.sh build

      # A build from another image or processor is no fair base, and may not even start.
      - name: Identify the machine
        id: machine
        run: |
          cpu=$(grep -m1 -E '^(flags|Features)' /proc/cpuinfo || sysctl -n machdep.cpu.brand_string)
          echo "id=${ImageVersion:-0}-$(git hash-object --stdin <<<"$cpu")" >>"$GITHUB_OUTPUT"
      - name: Cache builds of the base commit
        uses: actions/cache@v5
        with:
          path: ${{ runner.temp }}/builds
          key: benchgate-builds-${{ matrix.runner }}-${{ steps.machine.outputs.id }}-${{ github.event.pull_request.base.sha || github.sha }}
          restore-keys: benchgate-builds-${{ matrix.runner }}-${{ steps.machine.outputs.id }}-

      - uses: ./
        with:
          command: check
          args: |
            --testbed=${{ matrix.runner }}
            --cache-dir="${{ runner.temp }}/builds"
            --save="${{ runner.temp }}/${{ matrix.runner }}.json"

      # The verdict holds the run, so a run that could not be pushed is not lost: re-run `record`.
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: benchgate-verdict-${{ matrix.runner }}
          path: ${{ runner.temp }}/${{ matrix.runner }}.json
          if-no-files-found: error
          overwrite: true

  # Pull requests and the merge queue. A fork's token cannot post: see benchgate-forks.yml.
  report:
    needs: measure
    if: >-
      !cancelled() && (github.event_name == 'merge_group' ||
      github.event.pull_request.head.repo.full_name == github.repository)
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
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
      - uses: ./
        with:
          command: report
          args: |
            "${{ runner.temp }}/verdicts/*.json"
          fail-on-regression: false

  # Trunk: post the verdict, and add the run to the perf branch.
  record:
    needs: measure
    if: ${{ !cancelled() && github.event_name != 'pull_request' && github.event_name != 'merge_group' }}
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      checks: write
      contents: write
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
      - uses: ./
        with:
          command: report
          args: |
            "${{ runner.temp }}/verdicts/*.json"
          fail-on-regression: false

  # The dashboard, at /performance/ once Settings > Pages > Source is "GitHub Actions".
  # A deployment replaces the whole Pages site.
  dashboard:
    needs: record
    if: ${{ !cancelled() && needs.record.result == 'success' && github.ref_name == github.event.repository.default_branch }}
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: read
      pages: read
    outputs:
      pages-source: ${{ steps.pages.outputs.source }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./
        with:
          command: site
          args: |
            --output="${{ runner.temp }}/site/performance"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site
      - name: Ask where Pages is published from
        id: pages
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          source=$(gh api "repos/$GITHUB_REPOSITORY/pages" --jq .build_type) || source=none
          echo "source=$source" >>"$GITHUB_OUTPUT"

  deploy:
    needs: dashboard
    if: ${{ !cancelled() && needs.dashboard.outputs.pages-source == 'workflow' }}
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    concurrency: benchgate-pages
    permissions:
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}performance/
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
