name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    container:
      image: golang:1.26-bookworm
      options: --privileged # for the tests that make a network namespace
    steps:
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: bash .ci/run
      - run: make test-windows dist
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: dist/

  macos:
    runs-on: macos-15
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - run: make build
      - run: bin/zstar demo --headless --strict
      - run: sh .ci/portable-tests

  windows:
    needs: linux
    runs-on: windows-2025
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - run: sh .ci/portable-tests
      - uses: actions/download-artifact@v4
        with:
          name: packages
          path: dist
      # The runner has no OpenGL 4.1, so these draw nothing.
      - name: Run the zip
        run: |
          unzip -q dist/zstar-*-windows-x86_64.zip -d dist
          zstar=$(echo dist/zstar-*/zstar.exe)
          "$zstar" demo --headless --strict
          printf 'sndload runtime/audio/testdata/tone.ogg 1 1\nsndload runtime/audio/testdata/note.xm 0 2\n' | "$zstar" --headless --strict -
