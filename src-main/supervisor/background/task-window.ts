import type { Window } from '../../surfaces/surface.ts';
import { isOrdinary } from '../access/scope.ts';

/** The id of the window that a frame was taken of in the background. Undefined for any other frame id. */
export const windowOfFrame = (id: unknown): string | undefined =>
  typeof id === 'string' ? /^d\d+-\w+\.(.+)$/.exec(id)?.[1] : undefined;

/** The window that a call works in, in the background, with its dialogs. */
export class TaskWindow {
  /** Absent until a look has named it, and once it has closed. */
  root: Window | undefined;
  /** The app that the call's input is for, which its grant and its lock go by. */
  app: string | undefined;
  #id: string;
  /** The window and each dialog that it has been seen to have. */
  readonly #partIds = new Set<string>();

  /** `id` is that of the frame's window. */
  constructor(id = '') {
    this.#id = id;
  }

  /** A frame's id names its window, so that a call stays in the background even once its frame has ended. */
  get idSuffix(): string {
    return `.${this.#id}`;
  }

  /** A dialog stands for the window that it belongs to, where the call goes on once it has closed. */
  turnTo(window: Window, all: Window[]): void {
    const owner = ownersOf(window, all).at(-1);
    const main = owner ?? all.find(({ pid, kind }) => pid === window.pid && kind === 'normal');
    this.root = window.kind === 'dialog' ? (main ?? window) : window;
    this.app = this.root.app;
    this.#id = this.root.id;
    this.#partIds.clear();
    this.partsIn(all);
  }

  /** Whether that is the window, or a dialog or menu of it, which may have closed since or be another process's. */
  includes({ id, kind, owner, pid }: Window): boolean {
    const { root } = this;
    if (!root || root.app !== this.app) return false;
    if (this.#partIds.has(id)) return true;
    return kind !== 'normal' && (owner === undefined ? pid === root.pid : this.#partIds.has(owner));
  }

  /** The window and its dialogs among these, with the dialogs first. One of the app's other windows may be the person's. */
  partsIn(all: Window[]): Window[] {
    const { root } = this;
    const isOwnDialog = (window: Window): boolean => {
      if (window.kind !== 'dialog' || window.id === root?.id) return false;
      const owners = ownersOf(window, all);
      const hasMain = owners.some(({ kind }) => kind === 'normal');
      return owners.some(({ id }) => id === root?.id) || (!hasMain && window.pid === root?.pid);
    };
    const dialogs = all.filter(isOwnDialog).toSorted((a, b) => ownersOf(b, all).length - ownersOf(a, all).length);
    const parts = [...dialogs, ...all.filter(({ id }) => id === root?.id)];
    for (const { id } of parts) this.#partIds.add(id);
    return parts;
  }
}

/** The innermost comes first. */
function ownersOf(window: Window, all: Window[]): Window[] {
  const owner = all.find((other) => other.id === window.owner && other.id !== window.id && isOrdinary(other));
  return owner
    ? [
        owner,
        ...ownersOf(
          owner,
          all.filter(({ id }) => id !== window.id),
        ),
      ]
    : [];
}
