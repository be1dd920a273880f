// Models and their clients spell a request in more ways than the schema has. These have one meaning each.

/** The fields that never hold a text, so that a text in one of them is its value in JSON. */
const NEVER_TEXT = new Set(
  [
    'steps at to within expect until delegate region apps displays sites',
    'count amount repeat nth mark ms timeoutMs offset retry exact marks changed operate background',
  ].flatMap((names) => names.split(' ')),
);
const TARGETS = ['at', 'to', 'within'];
/** Gemini CLI adds this to every tool's schema for its own use, and passes it on. */
const CLIENTS_OWN = 'wait_for_previous';
/** No request nests deeper, so what does is left for the schema to refuse. */
const DEPTH = 5;

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** The request without the fields that were sent blank, and with those decoded that were sent as JSON. */
export function tidyInput(input: unknown, depth = 0): unknown {
  if (depth > DEPTH) return input;
  if (Array.isArray(input)) return input.map((item: unknown) => tidyInput(item, depth + 1));
  if (!isObject(input)) return input;
  const fields = Object.entries(input).flatMap(([name, given]) => {
    if (depth === 0 && name === CLIENTS_OWN) return [];
    const value = tidyInput(typeof given === 'string' && NEVER_TEXT.has(name) ? decode(name, given) : given, depth + 1);
    const empties = input.action === 'fill' && name === 'text' && value === '';
    // A target with nothing in it is a mistake, and must not become "wherever the pointer is".
    const isHollow = isObject(value) && Object.keys(value).length === 0 && (name === 'expect' || name === 'until');
    const isBlank = value === null || value === '' || isHollow || (name === 'changed' && value === false);
    return isBlank && !empties ? [] : [[name, name === 'steps' && isObject(value) ? [value] : value]];
  });
  return Object.fromEntries(fields);
}

function decode(name: string, text: string): unknown {
  // A target that is no list and no object is a label, even if that is "7". "10, 20" may be a label or a point.
  if (TARGETS.includes(name) && !/^\s*([[{]|null\s*$|$|\(?[\d.]+\s*,\s*[\d.]+\)?\s*$)/.test(text)) return { text };
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
