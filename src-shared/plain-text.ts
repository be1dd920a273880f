/** Control and format characters, which can reorder or hide text. The joiner stays, since emoji are built with it. */
const INVISIBLE = /(?![\n\t\u200d])[\p{Cc}\p{Cf}]/gu;

/** No script stacks more than a few marks on a letter; a tall stack would paint over the lines around it. */
const STACKED_MARKS = /((?:\p{M}\u200d*){3})[\p{M}\u200d]+/gu;

/** Someone else's text, made safe to show. A hidden character leaves a visible sign, so nothing goes out unseen. */
export function plainText(text: string): string {
  return text.replaceAll(/\r\n?/g, '\n').replaceAll(INVISIBLE, '\ufffd').replaceAll(STACKED_MARKS, '$1\ufffd');
}

/** The same on one line, cut to `max` characters. */
export function plainLine(text: string, max: number): string {
  const characters = Array.from(plainText(text).replaceAll(/\s+/g, ' ').trim());
  return characters.length > max ? `${characters.slice(0, max - 1).join('')}…` : characters.join('');
}

/** JSON text with its hidden characters written as `\uXXXX`. It parses to the same, and is safe on a terminal. */
export function escapeHidden(json: string): string {
  const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return json.replaceAll(INVISIBLE, (hidden) => hidden.split('').map(escaped).join(''));
}

export const plainJson = (value: unknown): string => escapeHidden(JSON.stringify(value));

/** Whether a label ends as a file's name does. */
export const looksLikeFile = (label: string): boolean => /[^\s.]\.[a-z][a-z\d]{1,4}$/i.test(label);
