// What a page can ask of whoever is at the browser.
import { constants, existsSync } from 'node:fs';
import { copyFile, mkdir, realpath, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, isAbsolute, join, parse, resolve } from 'node:path';
import type { Dialog, Download, FileChooser } from 'playwright-core';
import type { Answer, Question } from './panel.ts';

export type Ask = (question: Question) => Promise<Answer>;

const LONGEST_MESSAGE = 2_000;

const hostOf = (url: string): string => URL.parse(url.replace(/^blob:/, ''))?.host || 'this page';

export async function answerDialog(dialog: Dialog, ask: Ask): Promise<void> {
  const type = dialog.type();
  const leaving = type === 'beforeunload';
  const answer = await ask({
    title: `${hostOf(dialog.page()?.url() ?? '')} says`,
    text: leaving ? 'Leave this page? Unsaved changes will be lost.' : dialog.message().slice(0, LONGEST_MESSAGE),
    field: type === 'prompt' ? { label: 'Answer', value: dialog.defaultValue() } : undefined,
    yes: leaving ? 'Leave' : 'OK',
    no: type === 'alert' ? undefined : 'Cancel',
  });
  await (answer === undefined ? dialog.dismiss() : dialog.accept(String(answer)));
}

/** The path is fixed before the Upload button exists, so the Confirm for that button names the very file that is read. */
export async function upload(chooser: FileChooser, ask: Ask): Promise<string | undefined> {
  const field = { label: 'Full path of the file', value: '', isAddress: true } as const;
  const typed = await ask({ title: 'Choose a file', field, yes: 'Next', no: 'Cancel', picksFile: 'upload' });
  if (typed === undefined) return undefined;
  const given = String(typed).replace(/^~(?=\/)/, () => homedir());
  if (!isAbsolute(given)) return 'No file was chosen: give its full path.';

  const path = await realpath(given).catch(() => resolve(given));
  const host = hostOf((await chooser.element().ownerFrame())?.url() ?? '');
  const riskyArea = { risk: 'send', text: `${path} → ${host}` } as const;
  // The task learns where a link leads, or whether the file is there, only once the person has said yes.
  const answer = await ask({
    title: 'Upload a file',
    text: `${given} → ${host}`,
    yes: 'Upload',
    no: 'Cancel',
    riskyArea,
  });
  if (answer === undefined) return undefined;
  const isAsNamed = (await realpath(path).catch(() => undefined)) === path && (await stat(path)).isFile();
  if (!isAsNamed) return 'Nothing was uploaded: there is no such file.';
  await chooser.setFiles(path);
  return undefined;
}

/** Until its Confirm, a download lies in the task's own folder, which goes with the task. */
export async function download(file: Download, folder: string, ask: Ask): Promise<string | undefined> {
  const path = freePath(folder, file.suggestedFilename());
  const riskyArea = { risk: 'other', text: `${hostOf(file.url())} → ${path}` } as const;
  try {
    const answer = await ask({
      title: 'Download a file',
      text: basename(path),
      yes: 'Download',
      no: 'Cancel',
      riskyArea,
    });
    if (answer === undefined) return undefined;
    await mkdir(folder, { recursive: true });
    await copyFile(await file.path(), path, constants.COPYFILE_EXCL);
    return `The download was saved as ${path}.`;
  } finally {
    await file.cancel();
    await file.delete().catch(() => {});
  }
}

function freePath(folder: string, wanted: string): string {
  const { name, ext } = parse(basename(wanted));
  for (let copy = 0; ; copy++) {
    const path = join(folder, `${name}${copy ? ` (${copy})` : ''}${ext}`);
    if (!existsSync(path)) return path;
  }
}
