// The tool list against what Google and OpenAI document of their strict modes. Neither service has been asked.
import { toStrictJsonSchema } from 'openai/lib/transform';
import { describe, expect, test } from 'vitest';
import { tools } from '../../src-shared/protocol/tools.ts';
import { parseDo, parseLook } from './parse.ts';

/** What both of Gemini's forms take: the OpenAPI subset of `parameters`, and its JSON Schema. */
const GEMINI_KEYWORDS = ['type', 'enum', 'items', 'minItems', 'maxItems', 'anyOf', 'properties', 'required'];
const GEMINI_TYPES = ['string', 'number', 'integer', 'boolean', 'array', 'object'];

const LISTED = JSON.parse(JSON.stringify(tools()));

function nodesOf(schema, depth = 1) {
  const inner = [...Object.values(schema.properties ?? {}), ...(schema.items ? [schema.items] : [])];
  const below = [...inner.map((each) => [each, depth + 1]), ...(schema.anyOf ?? []).map((each) => [each, depth])];
  return [{ schema, depth }, ...below.flatMap((each) => nodesOf(...each))];
}

/** OpenAI's strict mode has no optional field. It documents this in its place: a union with null. */
function withNulls(schema) {
  if (schema.anyOf) return { anyOf: schema.anyOf.map(withNulls) };
  if (schema.items) return { ...schema, items: withNulls(schema.items) };
  if (!schema.properties) return schema;
  const fields = Object.entries(schema.properties).map(([name, field]) => [
    name,
    schema.required?.includes(name) ? withNulls(field) : { anyOf: [withNulls(field), { type: 'null' }] },
  ]);
  return { ...schema, properties: Object.fromEntries(fields) };
}

/** A call as a model in strict mode must write it, with every field that it does not mean as null. */
function inFull(value, schema) {
  if (value === undefined) return null;
  if (typeof value !== 'object') return value;
  const fits = (each) =>
    Array.isArray(value) ? each.items : each.properties && Object.keys(value).every((name) => name in each.properties);
  const { items, properties } = schema.anyOf?.find(fits) ?? schema;
  if (items) return value.map((item) => inFull(item, items));
  return Object.fromEntries(Object.entries(properties).map(([name, field]) => [name, inFull(value[name], field)]));
}

describe.each(LISTED)('$name', ({ inputSchema }) => {
  const nodes = nodesOf(inputSchema);

  test('keeps to the subset that Gemini takes', () => {
    for (const { schema } of nodes) {
      expect(GEMINI_KEYWORDS).toEqual(expect.arrayContaining(Object.keys(schema)));
      if (schema.anyOf) expect(Object.keys(schema)).toEqual(['anyOf']);
      else expect(GEMINI_TYPES).toContain(schema.type);
      if (schema.enum) expect(schema.enum.map((choice) => typeof choice)).toEqual(schema.enum.map(() => schema.type));
      if (schema.enum) expect(schema.type).toBe('string');
      if (schema.type === 'array') expect(schema.items).toBeTypeOf('object');
      if (schema.type === 'object') expect(Object.keys(schema.properties).length).toBeGreaterThan(0);
    }
  });

  test('passes the OpenAI SDK’s check for strict mode once its optional fields take null, and is within the limits', () => {
    expect(toStrictJsonSchema(withNulls(inputSchema))).toMatchObject({
      additionalProperties: false,
      required: Object.keys(inputSchema.properties),
    });
    expect(Math.max(...nodes.map(({ depth }) => depth))).toBeLessThanOrEqual(10);
    expect(nodes.length).toBeLessThanOrEqual(5000);
    expect(nodes.flatMap(({ schema }) => schema.enum ?? []).length).toBeLessThanOrEqual(1000);
  });
});

test.each([
  {},
  { task: 'Read', mode: 'text', within: { role: 'table' }, until: { gone: 'Loading' } },
  { frameId: 'd1', region: [0, 0, 10, 10], apps: ['Mail'], delegate: { operate: false } },
])('a look in strict mode means what %j does', (look) => {
  expect(parseLook(inFull(look, LISTED[0].inputSchema))).toEqual(parseLook(look));
});

test('each kind of step in strict mode means what it does without', () => {
  const steps = [
    { action: 'click', at: { text: 'Save', nth: 2 }, expect: { changed: true }, risk: 'overwrite' },
    { action: 'move', at: { selector: '#row' } },
    { action: 'drag', at: { mark: 3 }, to: [10, 20] },
    { action: 'scroll', direction: 'down' },
    { action: 'fill', text: '' },
    { action: 'type', text: 'null' },
    ...['key', 'keydown', 'keyup'].map((action) => ({ action, key: 'a' })),
    ...['mousedown', 'mouseup', 'wait'].map((action) => ({ action })),
    { action: 'select', at: { text: 'Size' }, option: 'Large' },
    { action: 'focus', window: 'Mail' },
    { action: 'open', app: 'Notes' },
    { action: 'choose', file: '~/a.txt' },
  ];
  const { inputSchema } = LISTED[1];
  expect(steps.map(({ action }) => action)).toEqual(inputSchema.properties.steps.items.properties.action.enum);
  expect(parseDo(inFull({ frameId: 'd1', steps }, inputSchema))).toEqual({ frameId: 'd1', steps });
});
