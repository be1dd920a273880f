import type { Accessible } from './accessible.ts';

/** GTK stands for every other toolkit too, since most of them speak through its bridge. */
export type Toolkit = 'chromium' | 'firefox' | 'qt' | 'gtk';

const NAMES: Record<string, Toolkit> = { Chromium: 'chromium', Gecko: 'firefox', Qt: 'qt' };

export const isBrowser = (toolkit: Toolkit): boolean => toolkit === 'chromium' || toolkit === 'firefox';

/** Undefined for GTK 4, which gives no positions on the screen. GTK 3 spells its name in small letters. */
export async function toolkitOf(app: Accessible): Promise<Toolkit | undefined> {
  const name = (await app.property<string>('Application', 'ToolkitName')) ?? '';
  return name === 'GTK' ? undefined : (NAMES[name] ?? 'gtk');
}

/** A window's own part of its app's tree. */
export interface Roots {
  app: Accessible;
  toolkit: Toolkit;
  frame: Accessible;
  /** Context menus and the like, which toolkits list beside the window that they belong to. */
  popups: Accessible[];
}
