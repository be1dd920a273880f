import { CONCEALED, redact } from '../../../src-shared/redact.ts';
import type { WriteField } from '../../surfaces/writes.ts';
import type { Parsed } from './write-parse.ts';
import { isSecretName, isToken } from './write-words.ts';

/** What a prompt shows. It holds no password, token or card number that can be told by its name or its form. */
export interface ShownWrite {
  host: string;
  /** Absent for a message on a socket. */
  method?: string;
  path: string;
  operation?: string;
  /** From the body and the address. A body that has no fields is one field with no name. */
  fields: WriteField[];
  /** How many fields were left out, as secrets or for lack of room. */
  omitted: number;
  /** Part of what is sent could not be read. */
  isPartial?: true;
}

const MOST = { shownFields: 40, shownChars: 500 };

/** Conceals the value after a secret's name in free text, such as a GraphQL document or XML. */
function withoutSecrets(text: string): string {
  const labelled =
    /([\p{L}\w-]{2,60})(\\?["']?\s{0,9}[:=>]\s{0,9})(\\?"(?:\\.|[^"\\])*"?|'[^']*'?|(?:Bearer |Basic )?[^\s&<,;(){}[\]]+)/gu;
  const concealed = (part: string): string =>
    part.replaceAll(
      labelled,
      (_, name: string, sign: string, value: string) =>
        name + sign + (isSecretName(name) ? CONCEALED : concealed(value)),
    );
  return redact(concealed(text.slice(0, MOST.shownChars * 4)));
}

export function show(
  { write, url, segments, items, fields }: Parsed,
  method: string | undefined,
  operation: string,
): ShownWrite {
  const all = items.length === 0 && write.body ? [{ name: '', value: write.body }, ...fields] : fields;
  const open = all.filter(({ name, value, isFile }) => isFile ?? !(isSecretName(name) || isToken(value)));
  const cut = (text: string) =>
    text.length > MOST.shownChars ? `${text.slice(0, MOST.shownChars).toWellFormed()}…` : text;
  const shown = open
    .slice(0, MOST.shownFields)
    .map((field) => ({ ...field, name: cut(field.name), value: cut(withoutSecrets(field.value)) }));
  return {
    host: url.host,
    method,
    path: cut(`/${segments.map((segment) => (isToken(segment) ? CONCEALED : redact(segment))).join('/')}`),
    operation: cut(redact(operation)) || undefined,
    fields: shown,
    omitted: all.length - shown.length,
    isPartial: write.isPartial,
  };
}
