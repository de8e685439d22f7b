name: Wheels

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  # The page inside the package is the same on every system, so it is built once.
  assets:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: node scripts/build-python-assets.mjs
      - uses: actions/upload-artifact@v4
        with:
          name: assets
          path: python/resample_lab/static

  wheel:
    needs: assets
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, macos-15-intel, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v4
        with:
          name: assets
          path: python/resample_lab/static
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: PyO3/maturin-action@v1
        with:
          args: --out target/wheels
          manylinux: "2_28"
      - name: Try the wheel
        shell: bash
        run: |
          pip install target/wheels/*.whl pandas pytest scikit-learn polars pyarrow
          pytest tests/python/test_tables.py tests/python/test_figures.py
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.os }}
          path: target/wheels
