import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { refuse } from '../../../test-support/brains/messages-stand-in.ts';
import { DUMMY_KEY } from '../../../test-support/brains/stand-in.ts';

const toolset = { type: 'computer_toolset_20260801' };
const image = (width) => ({
  type: 'image',
  source: { data: PNG.sync.write(new PNG({ width, height: 1 })).toString('base64') },
});
const answered = (result, call = { toolset_name: 'computer' }) => ({
  messages: [
    { role: 'assistant', content: [{ type: 'tool_use', id: 'a', ...call }] },
    { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'a', toolset_name: 'computer', ...result }] },
  ],
});
const judge = (body, bytes = 0) =>
  refuse({ headers: { 'x-api-key': DUMMY_KEY }, bytes, body: { tools: [toolset], messages: [], ...body } })?.why;

test('the stand-in takes a good request, up to 32 MB', () => {
  expect(judge(answered({ content: [image(2576)] }))).toBeUndefined();
  expect(judge({}, 32_000_001)).toBe('over 32 MB');
});

test.each([
  ['no such field', { tools: [{ ...toolset, name: 'computer' }] }],
  ['no such field', { tools: [{ ...toolset, display_width_px: 1280 }] }],
  ['named computer', { tools: [toolset, { name: 'computer' }] }],
  ['forced', { tool_choice: { type: 'any' } }],
  ['disabled', { thinking: { type: 'disabled' } }],
  ['its beta', { context_management: {} }],
  ['breakpoints', { system: Array.from({ length: 5 }, () => ({ cache_control: {} })) }],
  ['without a result', answered({ tool_use_id: 'b' })],
  ['toolset_name', answered({ toolset_name: undefined })],
  ['toolset_name', answered({}, {})],
  ['must be text', answered({ is_error: true, content: [image(1)] })],
  ['not empty', answered({ is_error: true, content: '' })],
  ['too large', answered({ content: [image(2577)] })],
  ['signature', { messages: [{ role: 'assistant', content: [{ type: 'thinking', signature: 'old' }] }] }],
])('the stand-in refuses: %s', (why, body) => {
  expect(judge(body)).toContain(why);
});
