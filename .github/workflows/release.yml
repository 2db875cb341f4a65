# A tag such as v0.1.0 makes the installers and puts them in a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  installers:
    strategy:
      fail-fast: false
      matrix:
        # The builder's glibc and libstdc++ set the oldest Linux that the packages fit.
        os: [ubuntu-22.04, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Check the tag against the version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(node -p 'require("./package.json").version')"
      # For a current OpenBLAS.
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: npm run dist
      - name: Install the .deb and drive it
        if: runner.os == 'Linux'
        run: sudo env "PATH=$PATH" npm run test:installer
      - name: Run a script with the app in the .dmg
        if: runner.os == 'macOS'
        run: |
          hdiutil attach build/installers/*.dmg -mountpoint "$RUNNER_TEMP/image"
          rm -rf build/toolchain dist
          echo 'console.log((torch.ones(64, 64) * torch.ones(64))[0])' > "$RUNNER_TEMP/product.ts"
          test "$("$RUNNER_TEMP/image/Kindling.app/Contents/Resources/kindling" run "$RUNNER_TEMP/product.ts")" = 64
      - uses: actions/upload-artifact@v4
        with:
          name: installers-${{ matrix.os }}
          path: build/installers
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: installers
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum kindling* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes kindling* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
