import type { Window } from '../../surfaces/surface.ts';
import data from './apps.json' with { type: 'json' };

export type AppKind = keyof typeof data.kinds;

export const KINDS = Object.entries(data.kinds).map(([kind, names]) => ({
  kind: kind as AppKind,
  app: new RegExp(names.app, 'iu'),
  title: 'title' in names ? new RegExp(names.title, 'iu') : undefined,
}));

/** The kind of the program itself, whatever page it shows. */
export const kindOfApp = (window: Pick<Window, 'app'> | undefined): AppKind | undefined =>
  window && KINDS.find(({ app }) => app.test(window.app))?.kind;
