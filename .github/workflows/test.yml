name: Test

on:
  push:
    branches: ["**"]
  pull_request:

permissions:
  contents: read

# A later push makes the run before it pointless.
concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-22.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      # For a current OpenBLAS.
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: npm test
