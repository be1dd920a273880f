import type { BetaToolUnion } from '@anthropic-ai/sdk/resources/beta/messages/messages';
import { z } from 'zod';
import { doSchema, lookSchema, type Eyes } from '../../../src-shared/protocol/requests.ts';

/** A frame is of the whole screen, or of the window in the background, so that it has the coordinates of a screenshot. */
export const textLook = lookSchema
  .pick({
    window: true,
    background: true,
    find: true,
    within: true,
    cells: true,
    source: true,
    offset: true,
    until: true,
    timeoutMs: true,
  })
  .refine(
    ({ window, background = false }) => background === (window !== undefined),
    'window and background: true go together',
  );
export const textDo = doSchema.pick({ intent: true, steps: true });

const LOOK = `Read the screen as text, with no picture: the windows, and the text and controls of the one in front. Far \
cheaper than a screenshot. find: where a text stands. within: only the table, list, form or toolbar of a target. \
cells: a range of a sheet. source: read the pixels. offset: read on. until: wait for a condition, up to timeoutMs. \
window with background: true: work in that window and leave the user their pointer and keyboard, until a look without \
them. A screenshot is then of that window.`;

const DO = `Operate by text, with no picture. Steps run in order and stop at the first block, and the result says what \
changed. Aim with {text, role?, near?, nth?, exact?}; the target is found, and scrolled to, when its step runs. In a key, "mod" \
is Command on a Mac and Control elsewhere. focus brings a window forward; open starts an app or shows an address or \
a file; choose answers a file dialog; fill leaves exactly its text in a field or cell. Give \
"expect" to a step whose effect matters, and "risk" to one that cannot be undone. The user sees "intent".`;

const AIMING = `coordinates are pixels of the last screenshot, whose size is stated with it, and never of a zoom. Input \
ends a screenshot, so take a new one before you aim again.`;

export const ADVICE: Record<Eyes, string> = {
  text: 'Mark the risk of any step that cannot be undone.',
  picture: `The computer tools' ${AIMING}`,
  both: `Prefer look and do. Use the computer tools where text is not enough: their ${AIMING} Take any step that cannot \
be undone with do, where you can mark its risk.`,
};

function tool(name: string, description: string, schema: z.ZodObject): BetaToolUnion {
  return { name, description, input_schema: { ...z.toJSONSchema(schema, { io: 'input' }), type: 'object' } };
}

const picture: BetaToolUnion[] = [{ type: 'computer_toolset_20260801' }];
const text = [tool('look', LOOK, textLook), tool('do', DO, textDo)];

export const TOOLS: Record<Eyes, BetaToolUnion[]> = { text, picture, both: [...picture, ...text] };
