# This workflow has not been run. It has only been checked with actionlint.
# Tests that need real faces or root skip here; .ci/run covers them.
name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-2025, macos-15, ubuntu-24.04]
        python: ["3.12", "3.13"] # Each gets a different release of MediaPipe.
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Install OpenCV's system libraries
        if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y libgl1 libglib2.0-0
      - name: Play a match on a first run
        run: python main.py practice --headless --fast --json | grep match_over
      - name: Fetch the face model, which the tests never download
        env:
          PYTHON: ${{ runner.os == 'Windows' && '.venv/Scripts/python' || '.venv/bin/python' }}
        run: |
          "$PYTHON" -c "from shadowbox.vision.model import load_model; load_model('', lambda _: None)"
      - name: Run the quick tests
        run: python tests/run.py -q
      - name: Run the slow tests
        run: python tests/run.py -q -m slow

  page:
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Lint and type-check the phones' page
        run: npm install --no-package-lock && npm run check

  licence-texts:
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Gather the texts that the wheels leave out
        run: |
          sudo apt-get update && python3 -m bundle.debian_texts
          cp -r .venv-build/debian-texts "$RUNNER_TEMP"
      - uses: actions/upload-artifact@v6
        with:
          name: debian-texts
          path: ${{ runner.temp }}/debian-texts
          if-no-files-found: error

  build:
    needs: licence-texts
    strategy:
      fail-fast: false
      matrix:
        # A Linux build needs a glibc as new as its builder's, so that builder is the oldest
        # that is not being retired.
        os: [windows-2025, macos-15, ubuntu-24.04]
        python: ["3.13"]
        include:
          - { os: macos-15, python: "3.12" } # Apple silicon needs this below macOS 15.4.
          - { os: macos-15-intel, python: "3.12" }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Check that the tag is the game's version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(python -c 'import shadowbox; print(shadowbox.__version__)')"
      - uses: actions/download-artifact@v7
        with:
          name: debian-texts
          path: .venv-build/debian-texts
      - name: Build, then play a match and track a face with the build
        run: python -m bundle --python ${{ matrix.python }}
      - uses: actions/upload-artifact@v6
        with:
          name: Shadowbox-${{ matrix.os }}-python${{ matrix.python }}
          path: dist/*.zip
          compression-level: 0
          if-no-files-found: error
