# `npm run package` reads this, and adds what depends on the machine: the runtime and the signature.
appId: app.chaperone.desktop
artifactName: ${productName}-${version}-${os}-${arch}.${ext}
icon: assets/icon.png
directories:
  buildResources: packaging
publish: null

# Every native module comes built, for Node-API.
npmRebuild: false
electronLanguages: [en, ko]

# All of `dependencies` goes in as well, less what these rules take out.
files:
  - out
  - assets
  - LICENSE
  - '!node_modules/@koromix/!(koffi-${platform}-${arch}){,/**}'
  - '!node_modules/@nut-tree-fork/libnut-!(${platform}){,/**}'
  - '!node_modules/koffi/{doc,lib,vendor}{,/**}'
  - '!node_modules/playwright-core/{bin,types,lib/vite}{,/**}'
  - '!node_modules/@tesseract.js-data/*/!(*_best_int)/**'
extraResources:
  - { from: packaging/bin, to: bin }

# Only what the system itself must open lies outside the archive, because the integrity check covers nothing there.
asar:
  smartUnpack: false
asarUnpack:
  - '**/*.{node,dylib,so}'
  - out/active-win/main
  # Only the command reads these. In an agent's sandbox on a Mac, the person's own Node runs it.
  - out/cli/**
  - assets/suites/**

electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  onlyLoadAppFromAsar: true
  enableEmbeddedAsarIntegrityValidation: true
  # Setting a fuse spoils Electron's own signature, and Apple silicon runs nothing unsigned.
  resetAdHocDarwinSignature: true

mac:
  target:
    - { target: dmg, arch: [arm64, x64] }
    - { target: zip, arch: [arm64, x64] }
  category: public.app-category.productivity
  minimumSystemVersion: '14.0'
  hardenedRuntime: true
  entitlements: packaging/mac/entitlements.plist
  entitlementsInherit: packaging/mac/entitlements.plist
  # scripts/package.js adds packaging/mac/info.json to Info.plist.
  extraResources:
    - { from: packaging/mac/ko.lproj, to: ko.lproj }

linux:
  # scripts/package.js makes the tar.gz with the system's tar, which needs no download.
  target: dir
  # `chaperone` is the command, in resources/bin.
  executableName: chaperone-app
  category: Utility
