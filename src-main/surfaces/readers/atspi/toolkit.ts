import type { Accessible } from './accessible.ts';

/** GTK 3 stands for every other toolkit too, since most of them speak through its bridge. */
export type Toolkit = 'chromium' | 'firefox' | 'qt' | 'gtk' | 'gtk4';

/** GTK 3 spells its name in small letters. */
const NAMES: Record<string, Toolkit> = { Chromium: 'chromium', Gecko: 'firefox', Qt: 'qt', GTK: 'gtk4' };

export const isBrowser = (toolkit: Toolkit): boolean => toolkit === 'chromium' || toolkit === 'firefox';

export async function toolkitOf(app: Accessible): Promise<Toolkit> {
  const name = (await app.property<string>('Application', 'ToolkitName')) ?? '';
  return NAMES[name] ?? 'gtk';
}

/** A window's own part of its app's tree. */
export interface Roots {
  app: Accessible;
  toolkit: Toolkit;
  frame: Accessible;
  /** Context menus and the like, which toolkits list beside the window that they belong to. */
  popups: Accessible[];
}
