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
          # Static, so that it runs on any autograder.
          - { os: ubuntu-latest, target: x86_64-unknown-linux-musl, program: lozenge }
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
      - uses: actions/checkout@v7
      - run: rustup update stable && rustup target add "$TARGET"
      - name: Install a C compiler for the allocator
        if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y musl-tools
      - run: cargo build --profile dist --locked --target "$TARGET"
      - name: Check that it is static, and plays
        if: runner.os == 'Linux'
        run: |
          file "target/$TARGET/dist/$PROGRAM" | grep -E 'static(ally|-pie) linked'
          "target/$TARGET/dist/$PROGRAM" test guess-the-number addition-puzzle
      - name: Pack it with its licences
        run: |
          mkdir lozenge
          cp "target/$TARGET/dist/$PROGRAM" LICENSE-* lozenge
          tar -czf "lozenge-$TARGET.tar.gz" lozenge
      - uses: actions/upload-artifact@v7
        with:
          name: release-${{ matrix.target }}
          path: lozenge-*.tar.gz

  playground:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable && rustup target add wasm32-unknown-unknown
      - run: cargo run --locked --example playground
      - uses: actions/upload-artifact@v7
        with:
          name: release-playground
          path: |
            playground.html
            LICENSE-FONT
      - run: mkdir _site && cp playground.html _site/index.html && cp LICENSE-* _site
      - uses: actions/upload-pages-artifact@v5

  publish:
    needs: [binary, playground]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: release-*
          path: release
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" release/* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}

  site:
    needs: publish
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
