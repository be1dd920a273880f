import type { Key, Modifier } from '../../../src-shared/protocol/keys.ts';
import type { PersonInput } from '../surface.ts';

/**
 * A key press as a listener may know it. A key that prints is named only under one of `commands`, the modifiers that make it
 * a shortcut, so no text ever leaves the surface. `key` is undefined for a character outside ASCII.
 */
export function keyInput(key: Key | undefined, modifiers: Modifier[], commands: Modifier[]): PersonInput {
  const isNamed = key !== undefined && (key.length > 1 || modifiers.some((held) => commands.includes(held)));
  return isNamed ? { kind: 'key', key, modifiers } : { kind: 'character' };
}
