import type { ElementAction, ElementActions, Node } from '../../surfaces/reader.ts';
import type { Window } from '../../surfaces/surface.ts';
import type { Screen } from '../screen/screen.ts';
import type { InputGuard } from './guard.ts';

/** Operates elements without the pointer or the keyboard, behind the same guard as those. */
export class ElementDriver {
  readonly #sources: ElementActions[];
  readonly #guard: InputGuard;
  readonly #screen: Screen;

  constructor(sources: ElementActions[], guard: InputGuard, screen: Screen) {
    this.#sources = sources;
    this.#guard = guard;
    this.#screen = screen;
  }

  /** Sends the action once. False if the node does not offer it or has gone, and nothing was sent. */
  async act(window: Window, { ref, can }: Node, action: ElementAction): Promise<boolean> {
    const { scope, progress } = this.#screen;
    if (ref === undefined || !can?.includes(action.kind)) return false;
    scope.requireAllowed(window);
    return this.#guard.send('act', async () => {
      for (const source of this.#sources) {
        if (await progress.bounded((signal) => source.act(window, ref, action, signal))) return true;
      }
      return false;
    });
  }
}
