import { z } from 'zod';
import { doSchema, lookSchema, stepSchema } from '../../src-shared/protocol/requests.ts';
import type { DoRequest, LookRequest } from '../../src-shared/protocol/requests.ts';
import { Blocked } from './blocked.ts';
import { tidyInput } from './tidy-input.ts';

export function parseLook(input: unknown): LookRequest {
  const request = parse(lookSchema, input ?? {});
  if ([request.display, request.window, request.region].filter((given) => given !== undefined).length > 1) {
    throw new Blocked('invalid', 'Give only one of display, window and region.');
  }
  if (request.region && !request.frameId) {
    throw new Blocked('invalid', 'A region is in pixels of a frame, so it needs that frameId.');
  }
  return request;
}

export const parseDo = (input: unknown): DoRequest => parse(doSchema, input);

function parse<Schema extends z.ZodObject>(schema: Schema, input: unknown): z.infer<Schema> {
  const parsed = schema.safeParse(tidyInput(input), { reportInput: true });
  if (parsed.success) return parsed.data;
  const issue = parsed.error.issues[0]!;
  const [first, index] = issue.path;
  const step = first === 'steps' && typeof index === 'number' ? index : undefined;
  const where = issue.path.length > 0 ? `${z.core.toDotPath(issue.path)}: ` : '';
  const accepted = issue.code === 'unrecognized_keys' ? acceptedKeys(issue, schema, step) : '';
  throw new Blocked('invalid', `${where}${issue.message.slice(0, 400)}${accepted}.`, { step });
}

function acceptedKeys(issue: z.core.$ZodIssueUnrecognizedKeys, schema: z.ZodObject, step?: number): string {
  const action = stepSchema.options.find(({ shape }) => shape.action.safeParse(issue.input?.action).success);
  const owner = issue.path.length === 0 ? schema : step !== undefined && issue.path.length === 2 && action;
  return owner ? `. Accepted: ${Object.keys(owner.shape).join(', ')}` : '';
}
