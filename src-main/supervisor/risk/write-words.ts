// What the names and values in a write are: words, ids, secrets or tokens.
import { namesSecret } from '../redaction/secret-names.ts';

export const list = (words: string): Set<string> => new Set(words.split(/\s+/));

/** Beside passwords, these hold secrets in a request, though not on a form. */
const SECRET_WORDS = list(
  'pass jwt xsrf nonce auth authorization credential credentials session sid cookie signature sig',
);
const SECRET_NAMES = /csrf|sessionid|viewstate/i;

export const wordsOf = (text: string): string[] =>
  text
    .replaceAll(/(?<=[a-z\d])(?=[A-Z])/g, ' ')
    .toLowerCase()
    .split(/[^\p{L}]+/u);

export const isOpaque = (text: string): boolean => /^[\w+/=.~-]{32,}$/.test(text) && /\d\D+\d\D+\d/.test(text);

/** A version, such as v2, is not an id. */
export function withoutId(segment: string): string {
  const isId =
    /^\d+$|^(?=.*\d)[\da-f-]{7,}$|@/i.test(segment) || (/^[\w-]{16,}$/.test(segment) && /\d[a-z]+\d/i.test(segment));
  return isId ? '*' : segment.replaceAll(/\d{3,}|(?<=[-_:])\d+$/g, '*');
}

export const isSecretName = (name: string): boolean =>
  namesSecret(name) || SECRET_NAMES.test(name) || wordsOf(name).some((word) => SECRET_WORDS.has(word));

/** A token has a long unbroken run, which a UUID, a path or a file name lacks. */
export const isToken = (text: string): boolean => isOpaque(text) && /[A-Za-z\d]{20}/.test(text);
