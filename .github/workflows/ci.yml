name: Test and package

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, ubuntu-latest]
    runs-on: ${{ matrix.os }}
    # The end-to-end tests use Debian's packages, and Ubuntu's Chromium is a snap.
    container: ${{ matrix.os == 'ubuntu-latest' && fromJSON('{"image":"node:24-bookworm","options":"--init --shm-size=1g"}') || null }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - run: npm ci --ignore-scripts
      - run: npm run lint
      - run: npm run typecheck

      - name: Test
        if: runner.os == 'Linux'
        run: |
          git config --global --add safe.directory '*'
          npm test
          npm run test:install
      - name: Test what needs no X11, with the real bindings that need no permission
        if: runner.os == 'macOS'
        run: npm test

      # Only a tag is signed with the certificate. Every other Mac build is signed ad hoc.
      - name: Package
        if: runner.os == 'Linux' || github.ref_type != 'tag'
        run: npm run package
        env:
          CSC_FOR_PULL_REQUEST: 'true'
      - name: Package, sign and notarise
        if: runner.os == 'macOS' && github.ref_type == 'tag'
        run: npm run package
        env:
          CSC_LINK: ${{ secrets.CSC_LINK }}
          CSC_KEY_PASSWORD: ${{ secrets.CSC_KEY_PASSWORD }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_APP_SPECIFIC_PASSWORD: ${{ secrets.APPLE_APP_SPECIFIC_PASSWORD }}
          APPLE_TEAM_ID: ${{ secrets.APPLE_TEAM_ID }}
      - name: Check the Mac apps
        if: runner.os == 'macOS'
        run: |
          codesign --verify --deep --strict dist/mac/Chaperone.app dist/mac-arm64/Chaperone.app
          test -d dist/mac/Chaperone.app/Contents/Resources/app.asar.unpacked/node_modules/@koromix/koffi-darwin-x64
      - name: Run the packaged command and the real bindings that need no permission
        if: runner.os == 'macOS'
        timeout-minutes: 5
        run: |
          app=$PWD/dist/mac-arm64/Chaperone.app/Contents
          "$app/Resources/bin/chaperone" --version
          sandbox-exec -p '(version 1)(allow default)(deny mach-lookup (global-name "com.apple.coreservices.launchservicesd"))' "$app/Resources/bin/chaperone" --help
          "$app/MacOS/Chaperone" --probe
          test "$("$app/MacOS/Chaperone" --disclaim -- 3 /bin/echo apart)" = apart
          # A runner may lack the permissions, which the doctor counts as a failure.
          "$app/Resources/bin/chaperone" doctor | tee doctor.txt || true
          grep -E '^(ok|note) +OCR' doctor.txt
      - name: Make and run the bundle of a clone
        if: runner.os == 'macOS'
        timeout-minutes: 5
        run: |
          app=$(node scripts/setup/find-electron.js)
          codesign --verify --deep --strict .cache/Chaperone.app
          "$app" --probe

      - uses: actions/upload-artifact@v4
        with:
          name: Chaperone-${{ runner.os }}
          if-no-files-found: error
          path: |
            dist/*.dmg
            dist/*.zip
            dist/*.tar.gz
