name: benchgate
description: Fail the commit that made your software slower, and no other commit.
branding:
  icon: activity
  color: green

inputs:
  command:
    description: The benchgate command to run, such as check, run, report or site. Empty only installs.
    default: check
  args:
    description: >-
      Its arguments, on one line or several. Quotes keep a word together, and patterns such as
      shard-*.json are expanded; nothing else is.
    default: ""
  working-directory:
    description: The directory to run it in.
    default: .
  fail-on-regression:
    description: Whether a regression fails this step. Being unable to do the job always does.
    default: "true"
  comment:
    description: When to comment on a pull request. One of changed, always and never.
    default: changed
  token:
    description: The token for GitHub's API and for the perf branch.
    default: ${{ github.token }}

outputs:
  verdict:
    description: pass or fail. A gate that could not do its job fails.
    value: ${{ steps.run.outputs.verdict }}
  conclusion:
    description: success, neutral or failure, as on the check.
    value: ${{ steps.run.outputs.conclusion }}
  regressions:
    description: How many results regressed.
    value: ${{ steps.run.outputs.regressions }}
  improvements:
    description: How many results improved.
    value: ${{ steps.run.outputs.improvements }}
  headline:
    description: The verdict in one sentence.
    value: ${{ steps.run.outputs.headline }}

runs:
  using: composite
  steps:
    - id: locate
      shell: bash
      run: '"$GITHUB_ACTION_PATH/action/locate.sh"'

    - id: cache
      uses: actions/cache/restore@v5
      with:
        path: ${{ steps.locate.outputs.prefix }}
        key: ${{ steps.locate.outputs.key }}

    - id: install
      shell: bash
      env:
        BENCHGATE_PREFIX: ${{ steps.locate.outputs.prefix }}
      run: '"$GITHUB_ACTION_PATH/action/install.sh"'

    # Saved now rather than when the job ends: by then the code under test could have replaced the
    # program, and a later job runs it with a write token.
    - if: steps.install.outputs.built == 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ steps.locate.outputs.prefix }}
        key: ${{ steps.locate.outputs.key }}

    - id: run
      if: inputs.command != ''
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        BENCHGATE_PREFIX: ${{ steps.locate.outputs.prefix }}
        BENCHGATE_COMMENT: ${{ inputs.comment }}
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_FAIL_ON_REGRESSION: ${{ inputs.fail-on-regression }}
        GITHUB_TOKEN: ${{ inputs.token }}
      run: '"$GITHUB_ACTION_PATH/action/run.sh"'

    # `benchgate history import --push` takes the file.
    - if: always() && steps.run.outputs.unpushed != ''
      uses: actions/upload-artifact@v7
      with:
        name: ${{ steps.run.outputs.unpushed-artifact }}
        path: ${{ steps.run.outputs.unpushed }}
