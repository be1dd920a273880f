// Takes a write apart into its path, its fields and its operations.
import type { Write, WriteField } from '../../surfaces/writes.ts';
import { operationsIn, type Operation } from './write-graphql.ts';
import { isObject, MOST_DEPTH, unpacked } from './write-json.ts';
import { isSecretName } from './write-words.ts';

/** A write, taken apart. */
export interface Parsed {
  write: Write;
  url: URL;
  segments: string[];
  /** The values that the body holds: one, or several for a batch. Empty if it is neither JSON nor a form. */
  items: unknown[];
  /** Every value in the body and the address, under its whole path, such as `input.to.0`. */
  fields: WriteField[];
  operations: Operation[];
}

/** Stands for what is nested too deeply to be looked at. */
const TOO_DEEP = '{…}';

export function parse(write: Write): Parsed {
  const url = new URL(write.url);
  const segments = url.pathname.split('/').filter(Boolean).map(decoded);
  const inAddress = Array.from(url.searchParams, ([name, value]): WriteField => ({ name, value }));
  const items = itemsOf(write);
  const inBody = write.fields
    ? write.fields.flatMap((field) => (field.isFile ? field : flatten(field.value, field.name)))
    : items.flatMap((item, index) => flatten(item, items.length > 1 ? String(index) : ''));
  const fields = [...inBody, ...inAddress.flatMap(({ name, value }) => flatten(value, name))];

  const operations = [...items, objectOf(inAddress)].flatMap((item) => operationsIn(item, 0));
  // JSON that was cut short cannot be parsed, but may still show what it is.
  const cutShort = items.length === 0 && /"query"\s*:\s*"(?:\s|\\n)*mutation\b\s*(\w*)/.exec(write.body);
  if (cutShort) operations.push({ kind: 'mutation', name: cutShort[1]! });
  const isPartial = fields.some(({ value }) => value === TOO_DEEP) || write.isPartial;
  return { write: { ...write, isPartial }, url, segments, items, fields, operations };
}

const decoded = (segment: string): string =>
  new URLSearchParams(`_=${segment.replaceAll(/[&+]/g, encodeURIComponent)}`).get('_')!;

const objectOf = (fields: WriteField[]): object => Object.fromEntries(fields.map(({ name, value }) => [name, value]));

function itemsOf({ body, fields, contentType = '' }: Write): unknown[] {
  // Each field is looked at, since a server may take either of two that have one name.
  if (fields)
    return new Set(fields.map(({ name }) => name)).size < fields.length
      ? fields.map((field) => objectOf([field]))
      : [objectOf(fields)];
  if (/^application\/graphql\s*(?:;|$)/.test(contentType)) return [{ query: body }];
  const whole = unpacked(body);
  if (isObject(whole)) return Array.isArray(whole) && whole.length > 0 && whole.every(isObject) ? whole : [whole];
  // Several values may follow each other, and Socket.IO puts numbers and a namespace before each.
  const lines = body.split(/\p{Cc}/u).filter(Boolean);
  const items = lines.map((line) => unpacked(line.replace(/^\d+(?:\/[\w/-]*,\d*)?/, '')));
  return items.every(isObject) ? items : [];
}

function flatten(given: unknown, name: string, depth = 0): WriteField[] {
  const value = unpacked(given);
  if (!isObject(value)) return [{ name, value: String(value) }];
  if (depth > MOST_DEPTH) return [{ name, value: TOO_DEEP }];
  const entries = Object.entries(value);
  // A key counts even if it holds nothing, as in {"delete": {}}.
  if (entries.length === 0) return name ? [{ name, value: '' }] : [];
  // Many forms are sent as a list of names and values.
  const label = typeof value.name === 'string' && isSecretName(value.name) ? value.name : undefined;
  return entries.flatMap(([key, inner]) =>
    flatten(inner, [name, key === 'value' ? (label ?? key) : key].filter(Boolean).join('.'), depth + 1),
  );
}
