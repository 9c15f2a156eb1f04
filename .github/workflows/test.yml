# The README's test command on the three real systems. This workflow has not run yet.
name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4

      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"

      - name: Install OpenGL, fonts, a virtual display and the editors' clients
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq libgl1 libegl1 libgl1-mesa-dri libglx-mesa0 libegl-mesa0 \
            libfontconfig1 libopenal1 fonts-noto-core fonts-noto-color-emoji xvfb xdotool neovim
          npm install --prefix editors/vscode/test

      # The runner has no graphics card, and Windows's own OpenGL is 1.1. Mesa draws in software.
      - name: Install Mesa
        if: runner.os == 'Windows'
        uses: f3d-app/install-mesa-windows-action@v1
        with:
          path: ${{ env.pythonLocation }}

      # GitHub sets CI, so a test that lacks these scripts would fail instead of being skipped.
      - name: Make .venv, and fetch Spine's runtimes into it
        shell: bash
        run: |
          python scripts/test.py --version
          bash .ci/install-spine

      - run: python scripts/test.py
