name: Audit

# An advisory can be published when nothing here has changed, so this also runs by the clock.
on:
  schedule:
    - cron: "41 5 * * 1"
  pull_request:
    paths: [package-lock.json]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  audit:
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: npm audit --omit=dev --audit-level=high
