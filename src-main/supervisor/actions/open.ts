import { basename } from 'node:path';
import { unescape } from 'node:querystring';
import { isOnSites } from '../../../src-shared/sites.ts';
import type { Window } from '../../surfaces/surface.ts';
import { fold } from '../../vision/text/fold.ts';
import { covers } from '../access/app-names.ts';
import { isOrdinary } from '../access/scope.ts';
import { Blocked, invalid, needsForeground, quote } from '../blocked.ts';
import { checkPath } from '../files/paths.ts';
import { kindOfApp } from '../risk/apps.ts';
import type { Action, Behind, StepOf } from './action.ts';

const LAUNCH_MS = 10_000;
/** An office program can take this long to start and to load a document. */
const DOCUMENT_MS = 30_000;
/** An address may open behind, or in a tab of the same title, and then there is nothing to see. */
const ADDRESS_MS = 4_000;

export const open: Action<StepOf<'open'>> = {
  needsFreeHands: true,
  namesWindow: true,
  check({ step: { app, url, file } }) {
    if ((url === undefined) === ((app ?? file) === undefined))
      throw invalid('open takes an app, a url, or a file with or without an app.');
    const path = file ?? pathOf(url);
    if (path !== undefined) checkPath(path);
    if (url !== undefined && !URL.canParse(url)) {
      throw invalid(`${quote(url)} is not a whole address. Accepted: such as "https://example.com/".`);
    }
  },

  async resolve({ app, url, file }, { screen, schemes }, _moment, files) {
    const { scope } = screen;
    if (app !== undefined && covers('Chaperone', app)) throw scope.offLimits('own');
    if (url !== undefined && schemes && !schemes.includes(new URL(url).protocol)) {
      throw new Blocked('off-limits', `This surface opens only ${schemes.join(' and ')} addresses.`);
    }
    const before = await screen.scene({ of: 'screen' });
    const path = file ?? pathOf(url);
    if (path !== undefined) return { before, file: await files.toOpen(path, app) };
    // Which app an address opens in cannot be known, so a narrowed task opens it from inside one of its own.
    scope.requireAllowed(app === undefined ? undefined : { app, pid: 0 });
    scope.requireUnheld(app);
    if (url !== undefined && !isOnSites(new URL(url), scope.info.sites)) throw scope.offLimits('ungranted');
    if (url !== undefined) scope.requireNoneHeld((held) => mayAnswer(held, new URL(url)));
    return { before };
  },

  operation: ({ step: { app, url }, file }) =>
    file ? { kind: 'open', app: file.app!.name } : { kind: 'open', app, url },

  async dispatch({ step: { app, url }, file }, { windows }) {
    if (file) await windows.openFile(file.path, file.app!);
    else if (url !== undefined) await windows.openUrl(new URL(url));
    else if (!(await windows.openApp(app!)))
      throw new Blocked('not-found', `No app named ${quote(app!)} is installed.`);
  },

  async verify({ step: { app, url, timeoutMs }, before: layout, file }, _verifier, { windows, pointer }) {
    const { front: before, windows: existing } = layout!;
    if (file) {
      const showsFile = ({ title }: Window): boolean => fold(title).includes(fold(basename(file.path)));
      // A browser names a page by its title, and an app may first bring up a dialog.
      const isNew = (window: Window): boolean =>
        !existing.some(({ id, title }) => id === window.id && title === window.title);
      const isAnswer = (window: Window): boolean =>
        isOrdinary(window) &&
        (showsFile(window) ||
          (isNew(window) && [file.app!.name, file.app!.program ?? ''].some((name) => covers(name, window.app))));
      const front = await windows.awaitFront(isAnswer, timeoutMs ?? DOCUMENT_MS);
      return front && showsFile(front) && front.kind === 'normal' ? 'exact' : 'unknown';
    }
    const isNamed = (window: Window): boolean => app !== undefined && fold(window.app).includes(fold(app));
    const isOpened = (window: Window): boolean => {
      // A surface that knows a window's address has loaded the page itself, whatever the title.
      if (window.id === before?.id) return url !== undefined && (window.title !== before.title || !!window.url);
      // A phone shows one app at a time, in a window that bears the device's name.
      if (pointer.isFinger) return true;
      // An app may go by another name than it was opened with, but one that had a window already is some other app.
      return url !== undefined || isNamed(window) || !existing.some((old) => isOrdinary(old) && old.app === window.app);
    };
    // An app that is in front already may open another window, or do nothing.
    const patience = timeoutMs ?? (url !== undefined || (before && isNamed(before)) ? ADDRESS_MS : LAUNCH_MS);
    const front = (await windows.awaitFront(isOpened, patience)) ?? (await windows.awaitFront(isNamed, 0));
    return front && isNamed(front) ? 'exact' : 'unknown';
  },

  // Raising an app asks only that the right thing be there. An address has to replace the page that was there.
  expects: ({ url }) => (url === undefined ? 'raise' : 'input'),
  behind: openBehind,
};

/** The app starts behind the person's window, and the call goes on in it. */
function openBehind({ driver }: Behind): Partial<Action<StepOf<'open'>>> {
  return {
    async resolve(step, locator, moment, files) {
      const targets = await open.resolve!(step, locator, moment, files).catch(async (error: unknown) => {
        // Operate is asked about the file's app, so a file that leads to none would be told of with View alone.
        if ((step.file ?? pathOf(step.url)) !== undefined) await driver.requireOperate();
        throw error;
      });
      if (!targets.file && step.app === undefined)
        throw needsForeground('The browser would come forward. Use on: "browser" for the web.');
      const app = targets.file?.app ?? (await files.appNamed(step.app!));
      await driver.turnToApp(app.name);
      if (driver.isTheirs(app.name))
        throw needsForeground('The user is in that app, and it may open this in their window.');
      await driver.awaitLeave('focus');
      return { ...targets, app };
    },
    dispatch: ({ app, file }) => driver.open(app!, file?.path),

    async verify({ step: { timeoutMs }, before, app, file }, verifier) {
      const old = before!.windows;
      const isOfApp = ({ app: name }: Window): boolean => covers(app!.name, name) || covers(name, app!.name);
      const showsFile = ({ title }: Window): boolean => !!file && fold(title).includes(fold(basename(file.path)));
      const isNew = (window: Window): boolean => isOfApp(window) && !old.some(({ id }) => id === window.id);
      // An app that has a window already may open another, or do nothing.
      const patience = timeoutMs ?? (file ? DOCUMENT_MS : old.some(isOfApp) ? ADDRESS_MS : LAUNCH_MS);
      const isAnswer = (window: Window): boolean =>
        file ? showsFile(window) || (isNew(window) && window.kind === 'dialog') : isNew(window);
      const window = (await verifier.awaitWindow(isAnswer, patience)) ?? (await verifier.awaitWindow(isOfApp, 0));
      if (!window) throw new Blocked('no-effect', `No window of ${quote(app!.name)} has come up.`);
      await driver.turnTo(window);
      return !file || showsFile(window) ? 'exact' : 'unknown';
    },
  };
}

/** A web address goes to one of the browsers. Any app may have claimed another scheme. */
const mayAnswer = (app: string, { protocol }: URL): boolean =>
  !['http:', 'https:'].includes(protocol) || kindOfApp({ app }) === 'browser';

/** A file: address is a file by another name, and passes the same guard. */
function pathOf(url: string | undefined): string | undefined {
  const address = URL.parse(url ?? '');
  if (address?.protocol !== 'file:') return undefined;
  // The host may be this computer by another name.
  if (address.host !== '') throw invalid('A file: address takes no host. Give the path in "file".');
  return unescape(address.pathname);
}
