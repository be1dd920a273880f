import { isModifier, parseChord } from './protocol/keys.ts';

/**
 * The one spelling of a chord that is fit to be a global shortcut, or undefined. It needs two modifiers, because
 * Chaperone takes it away from every other app.
 */
export function parseShortcut(chord: string): string | undefined {
  const keys = parseChord(chord, 'ctrl') ?? [];
  const key = keys.find((each) => !isModifier(each)) ?? '';
  // Punctuation moves between layouts, and Electron has no name for the menu key.
  return keys.length > 2 && /^[a-z\d]+$/.test(key) && key !== 'menu' ? keys.join('+') : undefined;
}

/** The chords that can take the keyboard to a prompt, the most liked first. On a Mac, Control-Option is VoiceOver's. */
export const promptShortcuts = (mac: boolean): string[] =>
  mac ? ['ctrl+cmd+y', 'ctrl+shift+cmd+y'] : ['ctrl+alt+y', 'ctrl+alt+shift+y'];

/** Electron's spelling of a shortcut. Its "Super" is Command on a Mac. */
export const toAccelerator = (shortcut: string): string => shortcut.replace('cmd', 'super');

const CAPS: Record<string, string> = { cmd: 'Super', escape: 'Esc', pageup: 'Page Up', pagedown: 'Page Down' };
const MAC_CAPS: Record<string, string> = { ...CAPS, ctrl: '⌃', alt: '⌥', shift: '⇧', cmd: '⌘' };

/** A chord as the person's keyboard spells it. */
export function chordLabel(chord: string, mac: boolean): string {
  const keys = parseChord(chord, mac ? 'cmd' : 'ctrl');
  if (!keys) return chord;
  const caps = keys.map((key) => (mac ? MAC_CAPS : CAPS)[key] ?? key.charAt(0).toUpperCase() + key.slice(1));
  return caps.join(mac ? '' : '+');
}
