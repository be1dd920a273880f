// Makes Chaperone.app out of Electron.app, for a clone or an npm install. macOS keeps permissions and notifications by
// bundle, and its "Quit & Reopen" starts a bundle with no arguments, so a plain Electron will not do.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import plainFs from 'node:fs';
import { createRequire } from 'node:module';
import { join, relative, resolve } from 'node:path';
import { root } from './run.js';

/** A client's command may run this under Electron, whose own `fs` takes an .asar file for a folder. */
const fs = process.versions.electron ? createRequire(import.meta.url)('original-fs') : plainFs;

const NAME = 'Chaperone';

/**
 * Returns the path of the bundle's executable. An ad hoc signature is a hash of the bundle, and a new one loses the
 * permissions. So the app's code and version stay outside, and the bundle is made again only when its parts change.
 * @param {string} electron Electron's executable.
 * @param {string} project
 * @param {string} tools The folder of the system's commands.
 * @returns {string}
 */
export function macBundle(electron, project = root, tools = '/usr/bin') {
  const source = resolve(electron, '../../..');
  const bundle = join(project, '.cache', `${NAME}.app`);
  const read = (/** @type {string} */ file) => fs.readFileSync(join(project, file));
  const info = {
    ...JSON.parse(String(read('packaging/mac/info.json'))),
    // Copies with one id would take the permissions from each other, and from the packaged app.
    CFBundleIdentifier: `app.chaperone.desktop.source-${hashOf(fs.realpathSync(project)).slice(0, 8)}`,
    CFBundleName: NAME,
    CFBundleDisplayName: NAME,
    CFBundleExecutable: NAME,
    CFBundleIconFile: 'icon.icns',
    ElectronAsarIntegrity: undefined,
  };
  const main = relative(join(bundle, 'Contents/Resources/app'), join(project, 'out/main/start.js'));
  const resources = {
    'app/package.json': JSON.stringify({ name: 'chaperone', productName: NAME, type: 'module', main }),
    'icon.icns': iconOf(read('assets/icon.png')),
    'ko.lproj/InfoPlist.strings': read('packaging/mac/ko.lproj/InfoPlist.strings'),
  };
  const stamp = join(
    'Contents/Resources',
    `made-from-${hashOf(fs.readFileSync(join(source, 'Contents/Info.plist')), JSON.stringify(info), ...Object.values(resources))}`,
  );

  if (!fs.existsSync(join(bundle, stamp))) {
    console.error(`Making ${bundle}. macOS will ask for its permissions anew.`);
    fs.mkdirSync(join(project, '.cache'), { recursive: true });
    // Two clients may get here at once, and the work may be interrupted, so the bundle appears only when it is whole.
    const work = fs.mkdtempSync(join(project, '.cache/bundle-'));
    try {
      const made = join(work, `${NAME}.app`);
      fs.cpSync(source, made, { recursive: true, verbatimSymlinks: true });
      fs.writeFileSync(join(made, stamp), '');
      brand(made, info, resources, tools);
      if (!fs.existsSync(join(bundle, stamp))) {
        fs.rmSync(bundle, { recursive: true, force: true });
        fs.renameSync(made, bundle);
      }
    } finally {
      fs.rmSync(work, { recursive: true, force: true });
    }
  }
  return join(bundle, 'Contents/MacOS', NAME);
}

/**
 * @param {string} bundle
 * @param {object} info What to change in Info.plist.
 * @param {Record<string, string | Buffer>} resources
 * @param {string} tools
 */
function brand(bundle, info, resources, tools) {
  /** @type {(command: string, ...args: string[]) => string} */
  const tool = (command, ...args) => execFileSync(join(tools, command), args, { encoding: 'utf8', stdio: 'pipe' });
  const inside = (/** @type {string[]} */ ...path) => join(bundle, 'Contents', ...path);
  fs.renameSync(inside('MacOS/Electron'), inside('MacOS', NAME));
  fs.rmSync(inside('Resources/default_app.asar'));
  for (const [file, content] of Object.entries(resources)) {
    fs.mkdirSync(inside('Resources', file, '..'), { recursive: true });
    fs.writeFileSync(inside('Resources', file), content);
  }
  const plist = inside('Info.plist');
  const old = JSON.parse(tool('plutil', '-convert', 'json', '-o', '-', plist));
  fs.writeFileSync(plist, JSON.stringify({ ...old, ...info }));
  tool('plutil', '-convert', 'xml1', plist);
  // codesign refuses a file that the Finder has marked, and Electron's helpers come with no seal of their own.
  tool('xattr', '-cr', bundle);
  tool('codesign', '--force', '--deep', '--sign', '-', bundle);
}

/** @type {(...parts: (string | Buffer)[]) => string} */
const hashOf = (...parts) => parts.reduce((hash, part) => hash.update(part), createHash('sha256')).digest('hex');

/** An icon file is a chunk that holds a chunk, whose type says that it is a PNG of 1024 pixels. */
function iconOf(/** @type {Buffer} */ png) {
  const chunk = (/** @type {string} */ type, /** @type {Buffer} */ data) => {
    const header = Buffer.alloc(8, type);
    header.writeUInt32BE(header.length + data.length, 4);
    return Buffer.concat([header, data]);
  };
  return chunk('icns', chunk('ic10', png));
}
