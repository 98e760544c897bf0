name: Site

on:
  # At noon UTC, yesterday has ended in every time zone.
  schedule:
    - cron: "17 12 * * *"
  workflow_dispatch:

permissions: {}

concurrency: site

jobs:
  # GitHub stops a schedule after 60 days without a commit. Enabling it restarts the count.
  stay-scheduled:
    runs-on: ubuntu-latest
    permissions:
      actions: write
    steps:
      - run: gh api --method PUT "repos/$GITHUB_REPOSITORY/actions/workflows/site.yml/enable"
        env:
          GH_TOKEN: ${{ github.token }}

  build:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - id: pages
        uses: actions/configure-pages@v6
      # If the published site cannot be read, this fails, and that site stays up.
      - run: scripts/site build/site --published "$ADDRESS"
        env:
          ADDRESS: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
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
        uses: actions/deploy-pages@v5
