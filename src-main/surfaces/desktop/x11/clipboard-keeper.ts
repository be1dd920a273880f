import { Connection } from './connection.ts';
import { pidOf } from './describe.ts';
import { Selections, type Content, type SelectionName } from './selections.ts';
import { holdsWithin } from './wait.ts';

const TEXT_FORMATS = ['UTF8_STRING', 'text/plain;charset=utf-8'];
/** Clipboard managers keep nothing that has this format. */
const PASSWORD_MARK = 'x-kde-passwordManagerHint';

/** Keeps what the person has copied while a text takes its place, and offers it again afterwards. It runs in a worker. */
export class ClipboardKeeper {
  readonly #x = new Connection();
  readonly #selections = new Selections(this.#x, (requestor, target) => {
    if (target !== this.#x.atom(PASSWORD_MARK)) this.#readers.add(pidOf(this.#x, requestor));
  });
  readonly #kept = new Map<SelectionName, Content>();
  /** The processes that have read the latest text. */
  readonly #readers = new Set<number>();
  /** The window that took the primary selection when it was made to select. */
  #selector: number | undefined;

  async offer(text: string): Promise<void> {
    const x = this.#x;
    const bytesOf = (format: string, data: string) =>
      [x.atom(format), { type: x.atom(format), bits: 8, bytes: Buffer.from(data) }] as const;
    await this.#keep('CLIPBOARD');
    this.#readers.clear();
    const formats = [...TEXT_FORMATS.map((format) => bytesOf(format, text)), bytesOf(PASSWORD_MARK, 'secret')];
    this.#selections.own('CLIPBOARD', new Map(formats));
  }

  /** A `pid` of 0 stands for any process. */
  wasRead(pid: number, ms: number): Promise<boolean> {
    return holdsWithin(ms, () => {
      this.#selections.serve();
      return pid === 0 ? this.#readers.size > 0 : this.#readers.has(pid);
    });
  }

  /** An app takes the primary selection when text is selected in it. With that in our hands, an old one cannot mislead. */
  async watchSelection(): Promise<void> {
    this.#selections.own('PRIMARY', await this.#keep('PRIMARY'));
  }

  async selectedText(ms: number): Promise<string | undefined> {
    const selections = this.#selections;
    if (!(await holdsWithin(ms, () => !selections.isOurs('PRIMARY')))) return undefined;
    this.#selector = selections.ownerOf('PRIMARY');
    return (await selections.read('PRIMARY', this.#x.atom('UTF8_STRING')))?.bytes.toString();
  }

  /** What the person has copied or selected meanwhile stays. */
  async giveBack(): Promise<void> {
    const selections = this.#selections;
    for (const [name, content] of this.#kept) {
      const borrowers = [this.#x.hiddenWindow, ...(name === 'PRIMARY' ? [0, this.#selector] : [])];
      if (!borrowers.includes(selections.ownerOf(name))) continue;
      if (content.size > 0) selections.own(name, content);
      else selections.disown(name);
    }
    this.#kept.clear();
  }

  async #keep(name: SelectionName): Promise<Content> {
    const isKept = this.#kept.has(name) && (name === 'PRIMARY' || this.#selections.isOurs(name));
    if (!isKept) this.#kept.set(name, await this.#selections.readAll(name));
    return this.#kept.get(name)!;
  }
}
