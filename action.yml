name: roadbook
description: Runs a project's UI scenarios, keeps the report, and hands back any heal as a patch.
inputs:
  project:
    description: The folder that holds roadbook.yaml.
    default: .
  arguments:
    description: Arguments for `roadbook run`. Quotes group words, and nothing is expanded.
    default: ""
  artifact:
    description: The name of the artifact that holds the report. Each use within a workflow needs its own.
    default: roadbook-report
outputs:
  report:
    description: The folder that holds report.html, result.json and junit.xml.
    value: ${{ steps.run.outputs.report }}
  patch:
    description: The path of heals.patch, or nothing if no playbook changed.
    value: ${{ steps.run.outputs.patch }}
runs:
  using: composite
  steps:
    - id: source
      name: Name this build of roadbook
      shell: bash
      run: |
        sum=$(cd "$GITHUB_ACTION_PATH" && find . -name .git -prune -o -type f -print0 | sort -z |
          xargs -0 sha256sum /etc/os-release | sha256sum)
        echo "key=roadbook-$(uname -m)-${sum%% *}" >>"$GITHUB_OUTPUT"
    - id: cache
      uses: actions/cache/restore@v4
      with:
        key: ${{ steps.source.outputs.key }}
        path: ${{ runner.temp }}/roadbook
    - name: Build roadbook
      if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: |
        work=$(mktemp -d)
        cp -r "$GITHUB_ACTION_PATH/." "$work"
        "$work/scripts/package.sh" "$work/packages" TGZ
        mkdir -p "$RUNNER_TEMP/roadbook"
        tar -C "$RUNNER_TEMP/roadbook" --strip-components=1 -xzf "$work"/packages/*.tar.gz
        rm -rf "$work"
    # Saved at once, since a job that fails saves nothing at its end.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        key: ${{ steps.source.outputs.key }}
        path: ${{ runner.temp }}/roadbook
    - name: Install a browser and fonts where they are missing
      shell: bash
      run: |
        "$GITHUB_ACTION_PATH/scripts/install-packages.sh" ca-certificates curl fontconfig fonts-liberation fonts-noto-cjk git tzdata
        "$GITHUB_ACTION_PATH/scripts/install-browser.sh"
        echo "$RUNNER_TEMP/roadbook/bin" >>"$GITHUB_PATH"
    - id: run
      name: Run the scenarios
      shell: bash
      env:
        ROADBOOK_PROJECT: ${{ inputs.project }}
        ROADBOOK_ARGUMENTS: ${{ inputs.arguments }}
      run: |
        ROADBOOK_REPORT=$(mktemp -d "$RUNNER_TEMP/roadbook-report-XXXXXX")
        export ROADBOOK_REPORT
        echo "report=$ROADBOOK_REPORT" >>"$GITHUB_OUTPUT"
        status=0
        roadbook-ci || status=$?
        [ ! -f "$ROADBOOK_REPORT/heals.patch" ] || echo "patch=$ROADBOOK_REPORT/heals.patch" >>"$GITHUB_OUTPUT"
        exit $status
    - name: Keep the report
      if: ${{ !cancelled() && steps.run.outputs.report }}
      uses: actions/upload-artifact@v4
      with:
        name: ${{ inputs.artifact }}
        path: ${{ steps.run.outputs.report }}
