name: Nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:
    inputs:
      time:
        description: How long each shard works
        default: 1h

permissions:
  contents: read

# Two nights at once would each overwrite the other's corpus.
concurrency: nightly

jobs:
  work:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache/restore@v4
        with:
          path: night/corpus
          key: corpus-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: corpus-
      - name: Install cargo-fuzz and the published cases
        run: |
          rustup update stable
          cargo install cargo-fuzz --locked
          npm install --prefix night/npm --ignore-scripts @opencharacter/spec
      - name: Fuzz, run and hunt
        env:
          TIME: ${{ inputs.time || '1h' }}
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
        run: >-
          scripts/nightly.sh work --time "$TIME" --shard "$SHARD" --seed "$GITHUB_RUN_ID"
          --cases night/npm/node_modules/@opencharacter/spec
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: night/out
          overwrite: true

  report:
    needs: work
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache/restore@v4
        with:
          path: night/corpus
          key: corpus-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: corpus-
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: night/out
          merge-multiple: true
      - name: Keep the corpus and merge the shards
        run: scripts/nightly.sh report
      - name: Write the job summary
        if: ${{ !cancelled() }}
        run: cat night/out/report.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: report
          path: night/out/report.*
          overwrite: true
      - uses: actions/cache/save@v4
        if: ${{ !cancelled() }}
        with:
          path: night/corpus
          key: corpus-${{ github.run_id }}-${{ github.run_attempt }}
      # Saving a cache only warns when it fails.
      - name: See that the corpus was saved
        if: ${{ !cancelled() }}
        uses: actions/cache/restore@v4
        with:
          path: night/corpus
          key: corpus-${{ github.run_id }}-${{ github.run_attempt }}
          lookup-only: true
          fail-on-cache-miss: true
