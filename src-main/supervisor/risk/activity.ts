import type { Rect } from '../../../src-shared/geometry.ts';
import { Documents } from './documents.ts';
import type { RecentInput } from './situation.ts';

/** What a task has done so far, as far as it bears on the risk of its next step. */
export class Activity {
  recent: RecentInput = {};
  /** Where the text that it last typed was seen to go, and how much input from others there had been by then. */
  typed: { place(): Promise<Rect | undefined>; foreignInput: number | undefined } | undefined;
  /** The ids of the dialogs that it may have taken to another folder, if they choose files. */
  readonly browsed = new Set<string>();
  readonly documents = new Documents();
}
