name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  binary:
    strategy:
      matrix:
        include:
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu, program: lozenge }
          - { os: macos-latest, target: aarch64-apple-darwin, program: lozenge }
          - { os: macos-latest, target: x86_64-apple-darwin, program: lozenge }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, program: lozenge.exe }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
      PROGRAM: ${{ matrix.program }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup target add "$TARGET"
      - run: cargo build --profile dist --locked --target "$TARGET"
      - name: Pack it with its licences
        run: |
          mkdir lozenge
          cp "target/$TARGET/dist/$PROGRAM" LICENSE-* lozenge
          tar -czf "lozenge-$TARGET.tar.gz" lozenge
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: lozenge-*.tar.gz

  playground:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup target add wasm32-unknown-unknown
      - run: cargo run --locked --example playground
      - uses: actions/upload-artifact@v4
        with:
          name: playground
          path: |
            playground.html
            LICENSE-FONT

  publish:
    needs: [binary, playground]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: release
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" release/* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
