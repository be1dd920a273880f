import type { Point } from '../../../src-shared/geometry.ts';
import type { Key, Modifier } from '../../../src-shared/protocol/keys.ts';
import type { Button, Direction } from '../../../src-shared/protocol/requests.ts';
import { Refused, type Surface } from '../surface.ts';
import type { Chrome } from './chrome.ts';
import { PageDocument } from './document.ts';
import { drawn, paste, pick } from './in-page.ts';
import type { Tab } from './tab.ts';

type Input = Pick<
  Surface,
  'mod' | 'pointer' | 'move' | 'button' | 'scroll' | 'hasKey' | 'key' | 'type' | 'drain' | 'clipboard'
>;

const MOD: Modifier = process.platform === 'darwin' ? 'cmd' : 'ctrl';
const NOTCH = 100;
const WHEEL: Record<Direction, [number, number]> = {
  up: [0, -NOTCH],
  down: [0, NOTCH],
  left: [-NOTCH, 0],
  right: [NOTCH, 0],
};

/** The keys that Playwright does not simply spell with a capital. */
const KEY_NAMES = new Map(
  Object.entries({
    ctrl: 'Control',
    cmd: 'Meta',
    return: 'Enter',
    up: 'ArrowUp',
    down: 'ArrowDown',
    left: 'ArrowLeft',
    right: 'ArrowRight',
    pageup: 'PageUp',
    pagedown: 'PageDown',
    menu: 'ContextMenu',
  }),
);

function nameOf(key: Key): string {
  // Only a key that is named by its place gives a capital under Shift.
  if (/^[a-z]$/.test(key)) return `Key${key.toUpperCase()}`;
  return KEY_NAMES.get(key) ?? key[0]!.toUpperCase() + key.slice(1);
}

async function reload({ traffic }: Chrome, tab: Tab): Promise<unknown> {
  if (traffic.wasPosted(tab.id, tab.page.url())) {
    throw new Refused(
      'off-limits',
      'This page answers a form, which a reload would send again. Use open with its url.',
    );
  }
  return new PageDocument(tab).call('() => location.reload()');
}

/** The browser's own shortcuts, with `mod`. Input over DevTools reaches the page alone, so these are carried out here. */
const SHORTCUTS = new Map<Key, (chrome: Chrome, tab: Tab) => Promise<unknown>>([
  ['t', (chrome) => chrome.newTab()],
  ['w', (_chrome, tab) => tab.page.close({ runBeforeUnload: true })],
  ['r', reload],
  // The address that follows would be typed into the page.
  ['l', () => Promise.reject(new Refused('not-found', 'This browser has no address bar. Use open with a url.'))],
  ['[', (_chrome, tab) => new PageDocument(tab).call('() => history.back()')],
  [']', (_chrome, tab) => new PageDocument(tab).call('() => history.forward()')],
]);

const pickIn = async (tab: Tab, text: string): Promise<ReturnType<typeof pick>> =>
  (await new PageDocument(tab).innermost('focused')).run(pick, text);

/** The system's clipboard is never touched. */
async function pasteIn(tab: Tab, text: string): Promise<void> {
  const outcome = await (await new PageDocument(tab).innermost('focused')).run(paste, text);
  if (outcome === 'insert') await tab.page.keyboard.insertText(text);
}

/** A pointer and a keyboard that exist only inside the browser. What goes down in a tab comes up in the same one. */
export function createInput(running: () => Promise<Chrome>): Input {
  const front = async (): Promise<Tab> => (await running()).front();
  const buttons = new Map<Button, Tab>();
  const keys = new Map<Key, Tab>();
  let pointer: Point = { x: 0, y: 0 };
  let pointed: Tab | undefined;
  let offered: string | undefined;

  /** Input to a page that waits for a held write would reach it later, when nobody has judged what it then shows. */
  async function listening(): Promise<Tab> {
    const tab = await front();
    if (tab.isStalled) throw new Refused('busy', 'The page is waiting for something that it sends to be allowed.');
    return tab;
  }

  /** A window that has come forward since the move has not been judged, so it gets no press. */
  async function underPointer(): Promise<Tab> {
    const tab = await listening();
    if (tab !== pointed) throw new Refused('target-moved', 'Another tab or a dialog has come forward.');
    return tab;
  }

  return {
    mod: MOD,
    clipboard: {
      offer: async (text) => void (offered = text),
      wasRead: async () => true,
      giveBack: async () => (offered = undefined),
    },
    pointer: async () => pointer,
    async move(to) {
      const tab = (pointed = [...buttons.values()][0] ?? (await front()));
      pointer = to;
      await tab.ask(tab.page.mouse.move(to.x, to.y));
    },
    async button(button, down, clickCount) {
      if (!down) {
        const tab = buttons.get(button);
        buttons.delete(button);
        return tab?.ask(tab.page.mouse.up({ button, clickCount }));
      }
      const tab = await underPointer();
      if (button === 'left' && (await tab.ask((await running()).openList(tab, pointer)))) return;
      buttons.set(button, tab);
      await tab.ask(tab.page.mouse.down({ button, clickCount }));
    },
    async scroll(direction) {
      const tab = await underPointer();
      await tab.ask(tab.page.mouse.wheel(...WHEEL[direction]));
    },
    hasKey: (key) => !/^f(1[3-9]|2\d)$/.test(key),
    async key(key, down) {
      if (!down) {
        const tab = keys.get(key);
        keys.delete(key);
        return tab?.ask(tab.page.keyboard.up(nameOf(key)));
      }
      const tab = await listening();
      if (offered !== undefined && key === 'v' && keys.has(MOD)) return void (await tab.ask(pasteIn(tab, offered)));
      const shortcut = keys.size === 1 && keys.has(MOD) && SHORTCUTS.get(key);
      if (shortcut) return void (await tab.ask(shortcut(await running(), tab)));
      keys.set(key, tab);
      await tab.ask(tab.page.keyboard.down(nameOf(key)));
    },
    async type(text, typing) {
      const tab = await listening();
      await typing.check();
      const picked = text.trim() !== '' && (await tab.ask(pickIn(tab, text)));
      if (picked === true) return typing.sent(text.length);
      if (picked) throw new Refused('no-effect', `This field takes only a whole value, such as ${picked}.`);
      const { keyboard } = tab.page;
      for (const char of text) {
        await typing.check();
        await tab.ask(char === '\t' ? keyboard.press('Tab') : keyboard.type(char));
        typing.sent(1);
      }
    },
    async drain() {
      const tab = await front();
      // A page that is on its way out gives no answer, but has not hung.
      return tab.ask(new PageDocument(tab).call(String(drawn))).then(
        () => true,
        (error: unknown) => (error instanceof Refused ? false : undefined),
      );
    },
  };
}
