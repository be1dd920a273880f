// Builds the app for this system into dist/. --dir makes no archive, and --built takes out/ as it is.
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { installElectron } from './setup/electron.js';
import { installModules } from './setup/modules.js';
import { fail, root, run } from './setup/run.js';

const { dir, built } = parseArgs({ options: { dir: { type: 'boolean' }, built: { type: 'boolean' } } }).values;

/** @param {string} folder */
const versionOf = (folder) => JSON.parse(readFileSync(join(root, folder, 'package.json'), 'utf8')).version;

/** @param {import('electron-builder').Configuration} config What to add to electron-builder.yml. */
async function pack(config) {
  if (!built) run(process.execPath, ['scripts/build.js']);
  const { build } = await import('electron-builder');
  await build({ projectDir: root, dir, config, publish: 'never' });
}

async function packageMac() {
  // npm installs koffi's binary for this processor only, and the app is built for both.
  const binaries = ['arm64', 'x64'].map((arch) => `@koromix/koffi-darwin-${arch}@${versionOf('node_modules/koffi')}`);
  run('npm', ['install', '--no-save', '--force', '--ignore-scripts', '--loglevel=error', ...binaries]);

  // CI gives a secret that is not set as an empty variable.
  for (const [name, value] of Object.entries(process.env)) {
    if (/^(CSC|APPLE)_/.test(name) && !value) delete process.env[name];
  }
  const extendInfo = JSON.parse(readFileSync(join(root, 'packaging/mac/info.json'), 'utf8'));
  if (process.env.CSC_LINK || process.env.CSC_NAME) return pack({ forceCodeSigning: true, mac: { extendInfo } });

  const entitlements = 'packaging/mac/entitlements.ad-hoc.plist';
  await pack({ mac: { extendInfo, identity: '-', notarize: false, entitlements, entitlementsInherit: entitlements } });
  console.log('Neither CSC_LINK nor CSC_NAME is set, so the app is signed ad hoc and is for this Mac only.');
}

async function packageLinux() {
  const electronDist = dirname(installElectron());
  const electronVersion = readFileSync(join(electronDist, 'version'), 'utf8').trim();
  await pack({ electronDist, electronVersion });

  const folder = process.arch === 'x64' ? 'linux-unpacked' : `linux-${process.arch}-unpacked`;
  const onFallback = electronVersion !== versionOf('node_modules/electron');
  if (onFallback) {
    const notice = `This package runs on Electron ${electronVersion}, the fallback. It is for tests only: do not pass it on.`;
    writeFileSync(join(root, 'dist', folder, 'FOR-TESTS-ONLY.txt'), `${notice}\n`);
    console.log(notice);
  }
  if (dir) return;

  const archive = `dist/Chaperone-${versionOf('.')}-linux-${process.arch}${onFallback ? '-for-tests-only' : ''}.tar.gz`;
  run('tar', ['-czf', archive, '--owner=0', '--group=0', `--transform=s/^${folder}/Chaperone/`, '-C', 'dist', folder]);
  console.log(`Wrote ${archive}`);
}

installModules();
if (process.platform === 'darwin') await packageMac();
else if (process.platform === 'linux') await packageLinux();
else fail('Chaperone is packaged on macOS and on Linux.');
