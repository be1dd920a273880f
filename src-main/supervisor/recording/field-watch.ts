// Follows the focus and the fields that have had it, since a value can be read only while its field is there.
import type { Element, MirroredText } from '../../surfaces/reader.ts';
import type { Window } from '../../surfaces/surface.ts';
import type { Screen } from '../screen/screen.ts';
import type { ScreenText } from '../screen/text.ts';
import { nameField } from './field-names.ts';
import { holdsValue, isSheetCell, type Log, type Span } from './log.ts';
import { isCellEditor, isField } from './typing.ts';

/** Something that has had the focus and holds a value. */
interface Edited {
  window: Window;
  element: Element;
  /** For a field that may go before its last keys can be read. */
  mirror?: { text: MirroredText; end: AbortController };
}

/** A dialog with no more than these can be asked for each of them at every key. */
const FEW_FIELDS = 4;

export class FieldWatch {
  readonly #screen: Screen;
  readonly #read: () => ScreenText;
  readonly #log: Log;
  readonly #elementsOf: (window: Window) => Element[];
  /** The last two. A cell's editor comes after its cell. */
  readonly #edited: Edited[] = [];

  /** `elementsOf` gives the latest reading of a whole window. */
  constructor(screen: Screen, read: () => ScreenText, log: Log, elementsOf: (window: Window) => Element[]) {
    this.#screen = screen;
    this.#read = read;
    this.#log = log;
    this.#elementsOf = elementsOf;
  }

  /** Calls `onMoved` if another element has it than before. */
  async readFocus(window: Window | undefined, isTyping: boolean, onMoved: () => void): Promise<void> {
    const log = this.#log;
    if (!window || this.#screen.scope.exclusionOf(window)) return;
    const focus = await log.ask(async () => {
      const [element, popups] = await Promise.all([this.#read().focused(window), this.#screen.popupsOf(window)]);
      return { window, element, hasMenu: popups.length > 0 };
    });
    const { element } = focus;
    const hasMoved = element?.ref !== log.foci.at(-1)?.element?.ref;
    log.addFocus(focus);
    if (hasMoved) onMoved();
    const quiet = !element && isTyping && window.kind === 'dialog' && log.quietFields.get(window.id);
    if (quiet) await Promise.all(quiet.map((field) => this.#reread({ window, element: field })));
    if (!element || !holdsValue(element) || element.ref === this.#edited.at(-1)?.element.ref) return;
    if (this.#edited.length > 1) this.#edited.shift()!.mirror?.end.abort();
    this.#edited.push({ window, element, mirror: this.#mirrorOf(window, element) });
    this.name(window, element);
  }

  async readEdited(): Promise<void> {
    await Promise.all(this.#edited.map((edited) => this.#reread(edited)));
  }

  /** Takes in the values and fields of the latest reading of a whole window. */
  noteWindow(window: Window, span: Span): void {
    const [log, elements] = [this.#log, this.#elementsOf(window)];
    for (const element of elements)
      if (isSheetCell(element)) log.addCell(window, element, span.ended);
      else this.noteSeen(element, span);
    const fields = elements.filter(({ role, ref, disabled }) => role === 'field' && ref && !disabled);
    for (const [index, next] of fields.slice(1).entries()) log.nextFields.set(fields[index]!.ref!, next);
    // Another field may repeat a password as it is typed.
    const isSmallDialog =
      window.kind === 'dialog' && fields.length <= FEW_FIELDS && !fields.some(({ password }) => password);
    const quiet = fields.filter(({ search, readOnly }) => search ?? (isSmallDialog && !readOnly));
    if (quiet.length > 0) log.quietFields.set(window.id, quiet);
    // A field may have been typed in and left before it was seen to have the focus.
    for (const field of fields)
      if (quiet.includes(field) || log.sightingsOf(field).length > 1) this.name(window, field);
    for (const edited of this.#edited) this.name(edited.window, edited.element);
  }

  /** A reading of a window or a point may give only part of a document, which would pass for a change in it. */
  noteSeen(element: Element, { began, ended }: Span): void {
    const isEdited = element.multiline && this.#edited.some((each) => each.element.ref === element.ref);
    if (!isEdited) this.#log.addSighting({ element, began, ended }, true);
  }

  /** Names a field by the reading that has it, once. */
  name(window: Window, { ref }: Element): void {
    const elements = this.#elementsOf(window);
    const field = ref !== undefined && !this.#log.names.has(ref) && elements.find((each) => each.ref === ref);
    if (field) this.#log.names.set(ref, nameField(elements, field));
  }

  #mirrorOf(window: Window, field: Element): Edited['mirror'] {
    const { ref, password, multiline } = field;
    if (!ref || password || multiline || !isField(window, field) || isCellEditor(window, field)) return undefined;
    const end = new AbortController();
    return { end, text: this.#read().mirror(window, ref, AbortSignal.any([end.signal, this.#screen.progress.signal])) };
  }

  async #reread({ window, element: field, mirror }: Edited): Promise<void> {
    const { element, ...span } = await this.#log.ask(async () => {
      const now = field.ref === undefined ? undefined : await this.#read().refresh(window, field.ref);
      const value = now ? undefined : await mirror?.text();
      return { element: value ? { ...field, value } : now };
    });
    if (element) this.#log.addSighting({ ...span, element });
  }
}
