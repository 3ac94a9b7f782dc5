name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run
        env:
          TESSERA_CHROMIUM: /usr/bin/google-chrome

  oldest-node:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22.18.0
      - run: sudo apt-get update -qq && sudo apt-get install -y -qq libimage-exiftool-perl strace
      - run: npm test
        env:
          TESSERA_CHROMIUM: /usr/bin/google-chrome

  desktop:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
      # Node's official binary, which the installer bundles for its workers.
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: npm run build
      - run: node node_modules/electron/install.js

      - name: Test in Electron, on a virtual display
        if: runner.os == 'Linux'
        run: |
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
          xvfb-run npx vitest run test/hosts/desktop/electron.test.ts
      - name: Test in Electron
        if: runner.os != 'Linux'
        run: npx vitest run test/hosts/desktop/electron.test.ts

      - name: Build the installer, signed where the keys are given
        env:
          CSC_LINK: ${{ runner.os == 'macOS' && secrets.MAC_CERTIFICATE || '' }}
          CSC_KEY_PASSWORD: ${{ runner.os == 'macOS' && secrets.MAC_CERTIFICATE_PASSWORD || '' }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_APP_SPECIFIC_PASSWORD: ${{ secrets.APPLE_APP_SPECIFIC_PASSWORD }}
          APPLE_TEAM_ID: ${{ secrets.APPLE_TEAM_ID }}
          WIN_CSC_LINK: ${{ secrets.WINDOWS_CERTIFICATE }}
          WIN_CSC_KEY_PASSWORD: ${{ secrets.WINDOWS_CERTIFICATE_PASSWORD }}
        run: |
          # A secret that is not set arrives empty, and electron-builder would take that for a path.
          [ -n "$CSC_LINK" ] || unset CSC_LINK APPLE_ID APPLE_APP_SPECIFIC_PASSWORD APPLE_TEAM_ID
          [ -n "$WIN_CSC_LINK" ] || unset WIN_CSC_LINK
          npm run dist

      - uses: actions/upload-artifact@v4
        with:
          name: Tessera-${{ runner.os }}
          path: dist/Tessera-*
          if-no-files-found: error
