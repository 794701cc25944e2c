name: memfs-doctor
description: Check an AI agent's Markdown memory for format faults, size limits, broken links and secrets
branding:
  icon: activity
  color: green

inputs:
  path:
    description: The memory's folder. For a fleet, one folder a line.
    default: .
  since:
    description: Fail only for what the change since this commit answers for. Needs a checkout with fetch-depth 0.
    default: ""
  history:
    description: If true, also search past commits for secrets. Needs a checkout with fetch-depth 0.
    default: "false"
  strict:
    description: If true, fail on warnings too.
    default: "false"
  layout:
    description: Use this layout instead of detecting one.
    default: ""
  format:
    description: The format of the log (github, text, json or sarif).
    default: github
  sarif-file:
    description: Also write the findings to this file as SARIF, without those of the history.
    default: ""

runs:
  using: composite
  steps:
    - name: Build memfs-doctor
      shell: bash
      env:
        HUSKY: "0"
      run: |
        cd "$GITHUB_ACTION_PATH"
        npm ci --include=dev --ignore-scripts --no-audit --no-fund
        npm run --silent build

    - name: Check the memory
      shell: bash
      # An expression in the script itself would let a branch's name run as code.
      env:
        INPUT_PATH: ${{ inputs.path }}
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_HISTORY: ${{ inputs.history }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_LAYOUT: ${{ inputs.layout }}
        INPUT_FORMAT: ${{ inputs.format }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
      run: |
        for flag in "$INPUT_HISTORY" "$INPUT_STRICT"; do
          [[ $flag =~ ^(true|false)?$ ]] || { echo "::error title=memfs-doctor::history and strict take true or false"; exit 2; }
        done

        args=(--no-cache)
        # The first push of a branch has only zeros for the commit before it.
        [[ $INPUT_SINCE =~ ^0*$ ]] || args+=("--since=$INPUT_SINCE")
        [[ $INPUT_STRICT != true ]] || args+=(--strict)
        [[ -z $INPUT_LAYOUT ]] || args+=("--layout=$INPUT_LAYOUT")
        args+=(--)
        while IFS= read -r dir; do
          [[ -z $dir ]] || args+=("$dir")
        done <<<"${INPUT_PATH:-.}"

        worst=0
        check() {
          node "$GITHUB_ACTION_PATH/bin/memfs-doctor.cjs" check "$@" "${args[@]}" || worst=$(($? > worst ? $? : worst))
        }
        check "--format=${INPUT_FORMAT:-github}"
        [[ $INPUT_HISTORY != true ]] || check "--format=${INPUT_FORMAT:-github}" --history
        if [[ -n $INPUT_SARIF_FILE ]]; then
          mkdir -p -- "$(dirname -- "$INPUT_SARIF_FILE")"
          check --format=sarif >"$INPUT_SARIF_FILE"
        fi
        exit "$worst"
