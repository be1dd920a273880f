// The windows of a recipe that is being made: what it calls each, and how it gets from one to the next.
import type { Spot } from '../../../src-shared/events.ts';
import type { Step } from '../../../src-shared/protocol/requests.ts';
import type { WindowName } from '../../../src-shared/protocol/results.ts';
import { documentIn, documentNameOf, isUnnamed } from '../../supervisor/access/document-names.ts';
import { findSpans } from '../../vision/text/match.ts';
import { titleOfDialog } from './expectations.ts';
import type { Inputs } from './inputs.ts';

export class MadeWindows {
  /** Those that were open at the point that the run has reached, by id. */
  open = new Map<string, WindowName>();
  readonly dialogs = new Set<string>();
  front: Spot | undefined;
  readonly #inputs: Inputs;

  constructor(inputs: Inputs) {
    this.#inputs = inputs;
  }

  /**
   * The run found the right window in front, or clicked on it, and a replay has to ask for it. Gives the step that does so,
   * or has the `last` step expect that window.
   */
  bringForward({ window, inDialog }: Spot, last: Step | undefined): Step | undefined {
    if (window.id === this.front?.window.id) return undefined;
    // An app that is opened with no file comes forward with whichever document it has.
    const document = this.documentOf(window);
    if (last?.action === 'open' && (last.file || last.url || !document || isUnnamed(document))) return undefined;
    if (last?.expect && 'title' in last.expect && findSpans(window.title, last.expect.title).length > 0)
      return undefined;
    const isSameApp = window.app === this.front?.window.app;
    if (isSameApp && inDialog && last) last.expect ??= titleOfDialog(window.title, this.#inputs);
    else if (!isSameApp || !this.front?.inDialog) return { action: 'focus', window: this.nameOf(window) };
    else if (last) last.expect ??= this.#loaded(window);
    return undefined;
  }

  /** A dialog has brought another document into this window. Keys that come before its title does are lost. */
  #loaded(window: WindowName): Step['expect'] {
    const [document, before] = [documentIn(window), this.open.get(window.id)];
    const shown = document ?? window.title.split(/ [-–—] /).find((part) => this.#inputs.placeholderOf(part));
    if (!shown || (document ? before && documentIn(before) === document : before?.title.includes(shown)))
      return undefined;
    // The input may be given a whole path.
    const title = this.#inputs.placeholderOf(shown)?.replace(/(\.name)?\}\}$/, '.name}}');
    if (title) return { title };
    return window.app && window.title.includes(window.app) ? { title: this.#inputs.written(window.app) } : undefined;
  }

  documentOf(window: WindowName): string | undefined {
    return this.dialogs.has(window.id) ? undefined : documentNameOf(window);
  }

  /** A recipe keeps to its document. Any other title changes with what is shown, so there the app's name serves if it can. */
  nameOf({ id, app, title }: WindowName): string {
    const document = this.documentOf({ id, app, title });
    if (document) return this.#inputs.titled(document);
    const hasSiblings = [...this.open.values()].some(
      (other) => other.app === app && other.id !== id && other.title !== title && !this.dialogs.has(other.id),
    );
    return app && !(hasSiblings && title) ? this.#inputs.written(app) : this.#inputs.titled(title.replace(/^\*/, ''));
  }
}
