// Electron.app, plutil, xattr and codesign are stand-ins here. This proves what is made, not that macOS takes it.
import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { macBundle } from './setup/mac-bundle.js';
import { root } from './setup/run.js';

const fs = createRequire(import.meta.url)('original-fs');

const plistOf = (version) => `<?xml version="1.0"?><plist version="1.0"><dict>
  <key>CFBundleIdentifier</key><string>com.github.Electron</string>
  <key>CFBundleVersion</key><string>${version}</string>
  <key>ElectronAsarIntegrity</key><dict/>
</dict></plist>`;

function clone() {
  const project = fs.mkdtempSync(join(tmpdir(), '내 clone '));
  onTestFinished(() => fs.rmSync(project, { recursive: true }));
  function write(file, content) {
    fs.mkdirSync(dirname(join(project, file)), { recursive: true });
    fs.writeFileSync(join(project, file), content, { mode: 0o755 });
  }
  for (const folder of ['assets', 'packaging']) fs.symlinkSync(join(root, folder), join(project, folder));
  for (const file of ['MacOS/Electron', 'Resources/default_app.asar', 'Frameworks/A/library'])
    write(`Electron.app/Contents/${file}`, '');
  fs.symlinkSync('A', join(project, 'Electron.app/Contents/Frameworks/Current'));
  write('Electron.app/Contents/Info.plist', plistOf(45));
  write('tools/xattr', '#!/bin/sh');
  // A signature covers the bundle as it is then.
  write(
    'tools/codesign',
    '#!/bin/sh\necho "$1 $2 $3 $4" >> "$0.calls"; cp -RP "$5" "$0.sealed.$$"; rm -rf "$0.sealed"; mv "$0.sealed.$$" "$0.sealed"',
  );
  fs.symlinkSync(join(root, 'test-support/macos/plutil.py'), join(project, 'tools/plutil'));
  const tool = (name) => join(project, 'tools', name);
  return {
    project,
    write,
    tool,
    make: () => macBundle(join(project, 'Electron.app/Contents/MacOS/Electron'), project, tool('')),
    signings: () => fs.readFileSync(tool('codesign.calls'), 'utf8').trim().split('\n'),
    infoOf: (executable) =>
      JSON.parse(
        execFileSync(tool('plutil'), ['-convert', 'json', '-o', '-', resolve(executable, '../../Info.plist')]),
      ),
  };
}

test('the bundle is Chaperone, starts the app with no arguments, and is signed ad hoc last of all', () => {
  const { project, make, infoOf, signings, tool } = clone();
  const executable = make();
  const contents = resolve(executable, '../..');
  const info = infoOf(executable);
  expect(info).toMatchObject({
    CFBundleName: 'Chaperone',
    CFBundleIdentifier: expect.stringMatching(/^app\.chaperone\.desktop\.source-\w+$/),
    LSUIElement: true,
    NSAppleEventsUsageDescription: expect.stringContaining('Chaperone'),
  });
  expect(info).not.toHaveProperty('ElectronAsarIntegrity');
  expect(fs.readdirSync(join(contents, 'MacOS'))).toEqual([info.CFBundleExecutable]);
  expect(fs.readlinkSync(join(contents, 'Frameworks/Current'))).toBe('A');
  const { main } = JSON.parse(fs.readFileSync(join(contents, 'Resources/app/package.json'), 'utf8'));
  expect(join(contents, 'Resources/app', main)).toBe(join(project, 'out/main/start.js'));

  const korean = fs.readFileSync(join(contents, 'Resources/ko.lproj/InfoPlist.strings'), 'utf8');
  expect(korean.match(/NS\w+/g)).toEqual(Object.keys(info).filter((key) => key.endsWith('UsageDescription')));
  const icon = fs.readFileSync(join(contents, 'Resources', info.CFBundleIconFile));
  expect([icon.toString('latin1', 0, 4), icon.readUInt32BE(4)]).toEqual(['icns', icon.length]);
  expect(signings()).toEqual(['--force --deep --sign -']);
  expect(String(execFileSync('diff', ['-r', dirname(contents), tool('codesign.sealed')]))).toBe('');
});

test('it keeps its signature until Electron changes, and a failed signing leaves it as it was', () => {
  const { project, make, infoOf, signings, write } = clone();
  const executable = make();
  write('out/main/start.js', '// A new build');
  make();
  expect(signings()).toHaveLength(1);
  write('Electron.app/Contents/Info.plist', plistOf(46));
  expect([infoOf(make()).CFBundleVersion, signings().length]).toEqual(['46', 2]);

  write('Electron.app/Contents/Info.plist', plistOf(47));
  write('tools/codesign', '#!/bin/sh\nexit 1');
  expect(make).toThrow('codesign');
  expect([infoOf(executable).CFBundleVersion, fs.readdirSync(join(project, '.cache'))]).toEqual([
    '46',
    ['Chaperone.app'],
  ]);
});

test('two clones do not share their permissions', () => {
  const ids = [clone(), clone()].map(({ make, infoOf }) => infoOf(make()).CFBundleIdentifier);
  expect(ids[0]).not.toBe(ids[1]);
});
