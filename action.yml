name: Crossroll
description: Run the conformance suite on a formula engine, and hunt for divergences from its spec

inputs:
  engine:
    description: The command that starts the engine's adapter
    required: true
  language:
    description: The engine's language
    default: ocf
  time:
    description: How long to hunt, such as 90s, 30m or 5h
    default: 1m
  known:
    description: A list of accepted findings
    default: ""
  cases:
    description: Fixtures to run beside the embedded suite
    default: ""
  name:
    description: The name of the artifact and of the corpus's cache. Give each use in one workflow its own
    default: crossroll

runs:
  using: composite
  steps:
    - uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/${{ inputs.name }}/corpus
        key: ${{ inputs.name }}-corpus-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: ${{ inputs.name }}-corpus-
    - name: Run and hunt
      shell: bash
      env:
        NIGHT: ${{ runner.temp }}/${{ inputs.name }}
        ENGINE: ${{ inputs.engine }}
        FORMULA_LANGUAGE: ${{ inputs.language }}
        TIME: ${{ inputs.time }}
        KNOWN: ${{ inputs.known }}
        CASES: ${{ inputs.cases }}
      run: >-
        "$GITHUB_ACTION_PATH/scripts/nightly.sh" --no-fuzz --engine "$ENGINE" --language "$FORMULA_LANGUAGE"
        --time "$TIME" --known "$KNOWN" --cases "$CASES" --seed "$GITHUB_RUN_ID"
        --corpus "$NIGHT/corpus" --out "$NIGHT/out"
    - name: Write the job summary
      if: ${{ !cancelled() }}
      shell: bash
      env:
        NIGHT: ${{ runner.temp }}/${{ inputs.name }}
      run: cat "$NIGHT/out/report.md" >> "$GITHUB_STEP_SUMMARY"
    - uses: actions/upload-artifact@v4
      if: ${{ !cancelled() }}
      with:
        name: ${{ inputs.name }}
        path: ${{ runner.temp }}/${{ inputs.name }}/out/report.*
        overwrite: true
    - uses: actions/cache/save@v4
      if: ${{ !cancelled() }}
      with:
        path: ${{ runner.temp }}/${{ inputs.name }}/corpus
        key: ${{ inputs.name }}-corpus-${{ github.run_id }}-${{ github.run_attempt }}
