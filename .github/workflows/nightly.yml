name: Nightly

on:
  schedule:
    - cron: "17 1 * * *"
  workflow_dispatch:

permissions:
  contents: read

concurrency: nightly

jobs:
  baseline:
    runs-on: ubuntu-latest
    permissions:
      actions: read
    outputs:
      run: ${{ steps.last.outputs.run }}
    steps:
      - id: last
        name: Find the last night on this branch that was merged whole
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          run=$(gh api "repos/$GITHUB_REPOSITORY/actions/artifacts?name=baseline&per_page=100" --jq '
            [.artifacts[]
              | select(.expired | not)
              | .workflow_run
              | select(.head_branch == env.GITHUB_REF_NAME and .head_repository_id == .repository_id)
            ][0].id // empty')
          echo "run=$run" >> "$GITHUB_OUTPUT"

  shard:
    needs: baseline
    runs-on: ubuntu-latest
    timeout-minutes: 340
    permissions:
      actions: read
      contents: read
    strategy:
      fail-fast: false
      matrix:
        # Enough for a whole night, by `harness plan --profile nightly --check all --jobs 2`.
        shard: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20,
                21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32]
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: pip install tox
      - uses: actions/download-artifact@v8
        if: needs.baseline.outputs.run != ''
        with:
          name: baseline
          path: baseline
          run-id: ${{ needs.baseline.outputs.run }}
          github-token: ${{ github.token }}
      - name: Sweep
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
        run: |
          flags=(--shard "$SHARD" --jobs 2 --seed "$GITHUB_RUN_NUMBER" --out shard)
          if [ -d baseline ]; then flags+=(--baseline baseline); fi
          # Findings are judged once the shards are merged, and so is a shard that is missing.
          tox run -e nightly -- "${flags[@]}" || [ $? -eq 1 ]
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: shard/run.sqlite*
          overwrite: true
          retention-days: 3

  merge:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    outputs:
      status: ${{ steps.merge.outputs.status }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: pip install .
      - uses: actions/download-artifact@v8
        with:
          pattern: shard-*
          path: shards
      - id: merge
        name: Merge, and compare with the last night
        run: |
          status=0
          harness merge shards/* --out night || status=$?
          echo "status=$status" >> "$GITHUB_OUTPUT"
          cat night/summary.md >> "$GITHUB_STEP_SUMMARY"
      - name: Keep it as the next night's baseline
        if: steps.merge.outputs.status == '0' || steps.merge.outputs.status == '1'
        uses: actions/upload-artifact@v7
        with:
          name: baseline
          path: night/run.sqlite
          overwrite: true
      - name: Keep the whole report, for those who can read the repository
        uses: actions/upload-artifact@v7
        with:
          name: report
          path: |
            night
            !night/run.sqlite
          overwrite: true
          retention-days: 30
      - name: Make the public page, which has no path, setting or output
        run: |
          harness report night --public > /dev/null
          mkdir site
          cp night/public.html site/index.html
          cp night/public.csv site/
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - name: Fail for what is new, lost or missing
        env:
          STATUS: ${{ steps.merge.outputs.status }}
        run: exit "$STATUS"

  publish:
    needs: merge
    if: ${{ !cancelled() && contains(fromJSON('["0", "1", "3"]'), needs.merge.outputs.status) }}
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
