name: cuda-regfix
description: >-
  Fails a change that grows a CUDA kernel's stack frame, spills or registers, and
  says in a comment which kernels changed and which variable grew.

inputs:
  build-dir:
    description: The folder of compile_commands.json.
    default: build
  since:
    description: The commit or branch to compare with. It is not used with a baseline.
    default: ${{ github.base_ref && format('origin/{0}', github.base_ref) || github.event.before }}
  baseline:
    description: A baseline to compare with, in place of a commit.
    default: ""
  files:
    description: Built files, one on each line, to check against the baseline in place of the sources.
    default: ""
  gate:
    description: What to hold besides frames and spills, such as "registers:4,occupancy".
    default: ""
  args:
    description: Further options for cuda-regfix, one on each line.
    default: ""
  comment:
    description: Whether to comment on the pull request.
    default: "true"
  name:
    description: The heading of the comment. Each job of a matrix needs its own.
    default: CUDA kernels
  program:
    description: The installed cuda-regfix.
    default: cuda-regfix
  token:
    description: The token with which to comment.
    default: ${{ github.token }}

outputs:
  status:
    description: 0 if the gate passed, 1 if a figure grew, and 2 if something could not be measured.
    value: ${{ steps.gate.outputs.status }}
  report:
    description: The path of the Markdown report.
    value: ${{ steps.gate.outputs.report }}

runs:
  using: composite
  steps:
    # Inputs go through the environment, so that no shell reads them as code.
    - id: gate
      shell: bash
      run: '"$GITHUB_ACTION_PATH/utils/github-action"'
      env:
        INPUT_BUILD_DIR: ${{ inputs.build-dir }}
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_FILES: ${{ inputs.files }}
        INPUT_GATE: ${{ inputs.gate }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_NAME: ${{ inputs.name }}
        INPUT_PROGRAM: ${{ inputs.program }}
        INPUT_TOKEN: ${{ inputs.token }}
        PULL_REQUEST: ${{ github.event.pull_request.number }}
