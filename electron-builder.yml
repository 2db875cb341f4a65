# Read by `npm run dist`, which adds the runtime, the output folder, the file associations and a hook:
# see scripts/installers/pack.js.
appId: invalid.kindling.app
productName: Kindling
copyright: Kindling maintainers
publish: null
npmRebuild: false
extraMetadata:
  main: dist/main/installed.js
  desktopName: kindling.desktop
# The window is in English. Chromium's other languages would add 46 MB.
electronLanguages: [en-US, en]

files:
  - dist/{addon,main,node,preload,renderer}/**
  - dist/icons/256.png
  - examples/*.ipynb
  # For help(). The window has the whole manual in its bundle.
  - docs/reference/library/*.md
  # Only the npm package needs these, to build itself.
  - "!node_modules/{rolldown,@rolldown,@oxc-project,node-addon-api,node-api-headers}/**"
  - "!node_modules/{@types,zod/src}/**"
  - "!**/*.{map,d.ts,d.cts,d.mts}"
# The system's loader cannot look inside an archive.
asarUnpack: [dist/addon/**]

electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  grantFileProtocolExtraPrivileges: false
  onlyLoadAppFromAsar: true
  # Electron checks this on macOS and Windows.
  enableEmbeddedAsarIntegrityValidation: true
  # Kindling keeps no cookies, and this would have it ask for the keyring's password.
  enableCookieEncryption: false
  # With this on, Electron crashes as it starts.
  loadBrowserProcessSpecificV8Snapshot: false

# electron-builder's own deb, rpm and tar.gz targets download their tools, so scripts/installers/ wraps this folder.
linux:
  target: dir
  # `kindling` is the script that starts it.
  executableName: kindling-app

mac:
  target: dmg
  artifactName: kindling-${version}-macos-${arch}.${ext}
  icon: dist/icons/1024.png
  category: public.app-category.developer-tools
  # Signed ad hoc, which Arm needs in order to run it at all. The hardened runtime would need a real identity.
  identity: "-"
  hardenedRuntime: false
