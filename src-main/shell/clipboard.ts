import electron, { type NativeImage } from 'electron';
import { isDeepStrictEqual } from 'node:util';
import type { Clipboard, Desktop } from '../surfaces/desktop/desktop.ts';

/** The clipboard of Electron before 44, which the present types no longer describe. */
interface SynchronousClipboard {
  availableFormats(): string[];
  has(format: string, type: string): boolean;
  readText(type?: string): string;
  readHTML(): string;
  readRTF(): string;
  readImage(): NativeImage;
  readBuffer(format: string): Buffer;
  write(data: { text?: string; html?: string; rtf?: string; image?: NativeImage }): void;
  writeBuffer(format: string, data: Buffer): void;
  clear(): void;
}

type PutBack = () => void | Promise<void>;

export const clipboard: Clipboard = {
  async borrow(text) {
    const system = electron.clipboard;
    const putBack = await keepAll();
    // The older clipboard cannot write a mark beside a text.
    await (olderClipboard() ? system.writeText(text) : system.write([marked(text)]));
    return async () => {
      if ((await system.readText()) === text) await putBack();
    };
  },

  async keep() {
    const [was, putBack] = [await outline(), await keepAll()];
    return {
      text: was.text,
      async putBackOver(texts) {
        const now = await outline();
        const isEcho =
          now.types.every((type) => type === 'text/plain') &&
          texts.some((text) => text.normalize() === now.text.normalize());
        if (isEcho && !isDeepStrictEqual(now, was)) await putBack();
      },
    };
  },
};

const olderClipboard = (): SynchronousClipboard | undefined =>
  'availableFormats' in electron.clipboard ? (electron.clipboard as unknown as SynchronousClipboard) : undefined;

async function keepAll(): Promise<PutBack> {
  const older = olderClipboard();
  return older ? keepFormats(older) : keepItems();
}

/** The clipboard's text and its common types. The system's own names, of which a plain text has several, are left out. */
async function outline(): Promise<{ text: string; types: string[] }> {
  const types = olderClipboard()?.availableFormats() ?? (await electron.clipboard.read()).flatMap((item) => item.types);
  return { text: await electron.clipboard.readText(), types: types.filter((type) => !type.startsWith('electron ')) };
}

/** Password managers add one of these formats to what they copy. */
const PASSWORD_MARKS = ['x-kde-passwordManagerHint', 'org.nspasteboard.ConcealedType'];

const systemFormat = (name: string): string => `electron application/osclipboard;format="${name}"`;

/** Clipboard managers keep nothing that is marked as a password. */
const marked = (text: string): Electron.ClipboardItem =>
  new electron.ClipboardItem({
    'text/plain': text,
    ...Object.fromEntries(PASSWORD_MARKS.map((mark) => [systemFormat(mark), new Blob(['secret'])])),
  });

export const readClipboard: Desktop['readClipboard'] = async (name) => {
  if (name === 'primary' && process.platform !== 'linux') return undefined;
  const older = olderClipboard();
  if (older) {
    const type = name === 'primary' ? 'selection' : 'clipboard';
    return PASSWORD_MARKS.some((mark) => older.has(mark, type)) ? 'password' : { text: older.readText(type) };
  }
  const system = name === 'primary' ? electron.clipboard.selection : electron.clipboard;
  const marks = PASSWORD_MARKS.map((mark) => system.has(systemFormat(mark)));
  return (await Promise.all(marks)).includes(true) ? 'password' : { text: await system.readText() };
};

/** An item reads from the clipboard only when asked, so each of its types is copied out now. */
async function keepItems(): Promise<PutBack> {
  const copy = async (item: Electron.ClipboardItem) => {
    const reads = await Promise.allSettled(item.types.map(async (type) => [type, await item.getType(type)] as const));
    return reads.filter((read) => read.status === 'fulfilled').map(({ value }) => value);
  };
  const copies = await Promise.all((await electron.clipboard.read()).map(copy));
  const items = copies
    .filter((types) => types.length > 0)
    .map((types) => new electron.ClipboardItem(Object.fromEntries(types)));
  return () => (items.length > 0 ? electron.clipboard.write(items) : electron.clipboard.clear());
}

/** This clipboard writes either the four common formats together or one other alone. */
function keepFormats(system: SynchronousClipboard): PutBack {
  const formats = system.availableFormats();
  const common = {
    ...(formats.includes('text/plain') && { text: system.readText() }),
    ...(formats.includes('text/html') && { html: system.readHTML() }),
    ...(formats.includes('text/rtf') && { rtf: system.readRTF() }),
    ...(formats.some((format) => format.startsWith('image/')) && { image: system.readImage() }),
  };
  if (Object.keys(common).length > 0) return () => system.write(common);
  const [other] = formats;
  if (!other) return () => system.clear();
  const data = system.readBuffer(other);
  return () => system.writeBuffer(other, data);
}
