// Opens real office programs on a private desktop. Each opener waits until its window has the keyboard.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { end, until, type TestDesktop } from './desktop.ts';

/** Without these, a new profile greets with a tip and a bar of news, and saving as text asks about the format. */
const LIBREOFFICE_SETTINGS = [
  ['Office.Common/Misc', 'ShowTipOfTheDay', 'false'],
  ['Office.Common/Misc', 'FirstRun', 'false'],
  ['Office.Common/Save/Document', 'WarnAlienFormat', 'false'],
  ['Setup/Product', 'ooSetupLastVersion', '99.9'],
  ['Setup/Office', 'ooSetupInstCompleted', 'true'],
];

const CSV = 'Text - txt - csv (StarCalc):44,34,76';

const FIREFOX_SETTINGS = {
  'browser.aboutwelcome.enabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'network.dns.disabled': true,
  'termsofuse.bypassNotification': true,
};

/** Waits until a window whose title matches has the keyboard, and gives its id as the X11 surface spells it. */
export function frontWindowTitled(desktop: TestDesktop, title: string) {
  const probe = async () => {
    const id = await desktop.run('xdotool', 'getwindowfocus');
    return (await desktop.run('xdotool', 'getwindowname', id)).includes(title) && id;
  };
  return until(`a window named ${title}`, probe, 60_000) as Promise<string>;
}

function newFile(desktop: TestDesktop, name: string, text: string) {
  const path = join(mkdtempSync(join(desktop.folder, 'office-')), name);
  writeFileSync(path, text);
  return { path, saved: () => readFileSync(path, 'utf8').replace(/^\ufeff/, '') };
}

export function writeLibreOfficeProfile(profile: string, more: string[][] = []) {
  mkdirSync(join(profile, 'user'), { recursive: true });
  const items = [...LIBREOFFICE_SETTINGS, ...more].map(
    ([path, name, value]) =>
      `<item oor:path="/org.openoffice.${path}"><prop oor:name="${name}"><value>${value}</value></prop></item>`,
  );
  writeFileSync(
    join(profile, 'user', 'registrymodifications.xcu'),
    `<oor:items xmlns:oor="http://openoffice.org/2001/registry">${items.join('')}</oor:items>`,
  );
}

async function openLibreOffice(desktop: TestDesktop, file: ReturnType<typeof newFile>, filter?: string) {
  const profile = `${file.path}.profile`;
  writeLibreOfficeProfile(profile);
  const args = [
    `-env:UserInstallation=${pathToFileURL(profile)}`,
    '--nologo',
    '--norestore',
    ...(filter ? [`--infilter=${filter}`] : []),
  ];
  const process = desktop.spawn('soffice', [...args, file.path], { SAL_USE_VCLPLUGIN: 'gtk3', LANG: 'C.UTF-8' });
  const id = await frontWindowTitled(desktop, basename(file.path));
  // The window outlives the launcher by a moment, and would pass for that of the next document of this name.
  const hasGone = () =>
    desktop.run('xdotool', 'getwindowname', id).then(
      () => false,
      () => true,
    );
  return { ...file, id, process, close: () => end(process).then(() => until('LibreOffice to close', hasGone)) };
}

/** A sheet of comma-separated values, which Ctrl+S saves as such. `process` is the launcher, not Calc itself. */
export function openCalc(desktop: TestDesktop, { text = '\n', name = 'sheet.csv' } = {}) {
  return openLibreOffice(desktop, newFile(desktop, name, text), CSV);
}

const PRINT_ODS = `import re, sys, zipfile
for row in zipfile.ZipFile(sys.argv[1]).read('content.xml').decode().split('</table:table-row>'):
    if cells := re.findall('<text:p>(.*?)</text:p>', row): print(','.join(cells))`;

/** The same values in Calc's own format. `saved` gives the filled cells, in which no two neighbours may be equal. */
export async function openOds(desktop: TestDesktop, { text = '\n', name = 'sheet.ods' } = {}) {
  const values = newFile(desktop, name.replace(/ods$/, 'csv'), text).path;
  const path = join(dirname(values), name);
  const profile = `-env:UserInstallation=${pathToFileURL(`${path}.profile`)}`;
  await desktop.run('soffice', profile, `--infilter=${CSV}`, '--convert-to', 'ods', '--outdir', dirname(path), values);
  const saved = () => execFileSync('python3', ['-X', 'utf8', '-c', PRINT_ODS, path], { encoding: 'utf8' });
  return openLibreOffice(desktop, { path, saved });
}

/** A plain text document, or a flat one of Writer's own if it is named so. `process` is the launcher, not Writer itself. */
export function openWriter(desktop: TestDesktop, { text = '\n', name = 'letter.txt' } = {}) {
  return openLibreOffice(
    desktop,
    newFile(desktop, name, text),
    name.endsWith('.fodt') ? undefined : 'Text (encoded):UTF8',
  );
}

/** A new folder that holds these empty files, in the icon view. */
export async function openThunar(desktop: TestDesktop, { files = [] as string[] } = {}) {
  const folder = mkdtempSync(join(desktop.folder, 'files-'));
  for (const name of files) writeFileSync(join(folder, name), '');
  // Where GVfs is installed, its trash would take the place of Delete.
  const process = desktop.spawn('thunar', [folder], { GIO_USE_VFS: 'local', GIO_USE_VOLUME_MONITOR: 'unix' });
  const id = await frontWindowTitled(desktop, basename(folder));
  return { folder, id, process, close: () => end(process) };
}

/** A text file in an editor that is made with Qt. */
export async function openFeatherPad(desktop: TestDesktop, { text = '', name = 'note.txt' } = {}) {
  const file = newFile(desktop, name, text);
  const env = { LANG: 'C.UTF-8', QT_LINUX_ACCESSIBILITY_ALWAYS_ON: '1' };
  const process = desktop.spawn('featherpad', ['--standalone', file.path], env);
  const id = await frontWindowTitled(desktop, name);
  return { ...file, id, process, close: () => end(process) };
}

/** A page in a Firefox that shows its tree and reaches no network. */
export async function openFirefox(desktop: TestDesktop, { html = '', title = 'Page', url = '' } = {}) {
  const { path } = newFile(desktop, 'page.html', `<!doctype html><meta charset="utf-8"><title>${title}</title>${html}`);
  const settings = Object.entries(FIREFOX_SETTINGS).map(([name, value]) => `user_pref("${name}", ${value});`);
  const profile = dirname(newFile(desktop, 'user.js', settings.join('\n')).path);
  const args = ['--offline', '--profile', profile, url || pathToFileURL(path).href];
  const process = desktop.spawn('firefox-esr', args, { GNOME_ACCESSIBILITY: '1' });
  const id = await frontWindowTitled(desktop, title);
  return { id, process, close: () => end(process) };
}

/** A text file in an editor that is made with GTK 4. */
export async function openTextEditor(desktop: TestDesktop, { text = '', name = 'draft.txt' } = {}) {
  const file = newFile(desktop, name, text);
  const process = desktop.spawn('gnome-text-editor', ['--standalone', file.path], { GSK_RENDERER: 'cairo' });
  const id = await frontWindowTitled(desktop, name);
  return { ...file, id, process, close: () => end(process) };
}
