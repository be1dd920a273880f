import { isUtf8 } from 'node:buffer';
import { BODY_CHARS, type Write, type WriteField } from '../writes.ts';

type Body = Pick<Write, 'body' | 'fields' | 'isPartial'>;

const MOST_FIELDS = 1_000;
/** A larger form is not parsed, since that would keep the main thread too long. */
const MOST_FORM_BYTES = 8 << 20;

/** What can be told of a body. A part is undefined where the browser does not give it, as for a file on disk. */
export async function describeBody(parts: (Buffer | undefined)[], contentType = ''): Promise<Body> {
  const bytes = Buffer.concat(parts.filter((part) => part !== undefined));
  const isWhole = !parts.includes(undefined);
  const isMultipart = /^multipart\/form-data/i.test(contentType);
  // Scripts often send JSON under the type of a form.
  const isEncoded =
    /^application\/x-www-form-urlencoded/i.test(contentType) && !/^\s*[[{]/.test(bytes.toString('latin1', 0, 9));
  if ((isMultipart || (isEncoded && isWhole && isUtf8(bytes))) && bytes.length <= MOST_FORM_BYTES) {
    const form = await new Response(bytes, { headers: { 'content-type': contentType } }).formData().catch(() => {});
    if (form) return fieldsOf(form);
  }
  const text = isUtf8(bytes) && !bytes.includes(0) ? bytes.toString('utf8', 0, BODY_CHARS * 4) : '';
  const body = text.slice(0, BODY_CHARS).toWellFormed();
  return { body, ...((!isWhole || Buffer.byteLength(body) < bytes.length) && { isPartial: true }) };
}

function fieldsOf(form: FormData): Body {
  const fields: WriteField[] = [];
  let room = BODY_CHARS;
  for (const [name, given] of form) {
    const value = typeof given === 'string' ? given : given.name;
    if (fields.length === MOST_FIELDS || name.length > room) return { body: '', fields, isPartial: true };
    room -= name.length;
    fields.push({
      name,
      value: value.slice(0, room).toWellFormed(),
      ...(typeof given !== 'string' && { isFile: true }),
    });
    room -= value.length;
  }
  return { body: '', fields, ...(room < 0 && { isPartial: true }) };
}
