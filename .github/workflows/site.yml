name: Site

on:
  # At noon UTC, yesterday has ended in every time zone.
  schedule:
    - cron: "17 12 * * *"
  workflow_dispatch:

permissions:
  contents: read

concurrency: site

jobs:
  build:
    runs-on: ubuntu-latest
    env:
      BITSLEFT_DATA: ${{ github.workspace }}/build/data
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      # With the last run's answers, the game is asked for one day and not for all of them.
      - uses: actions/cache/restore@v4
        with:
          path: build/data
          key: history-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: history-
      # If this fails, yesterday's site stays up, and what did arrive is kept for the next run.
      - run: scripts/bitsleft history update
      - uses: actions/cache/save@v4
        if: always()
        with:
          path: build/data
          key: history-${{ github.run_id }}-${{ github.run_attempt }}
      - run: scripts/site build/site
      - uses: actions/upload-pages-artifact@v4
        with:
          path: build/site

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
