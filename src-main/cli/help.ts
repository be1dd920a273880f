// What the command line says beside its list of options.
import { Help } from 'commander';
import type { z } from 'zod';
import { DO, LOOK } from '../../src-shared/protocol/tools.ts';

const WIDTH = 80;

export const OVERVIEW = `
Examples:
  chaperone run "Put this shop's hours in a note"
  chaperone look '{"task": "Write a note"}'
  chaperone do --help

Environment:
  CHAPERONE_TASK  the token that look printed, which do, end and mcp then join
  CHAPERONE_HOME  the folder of the settings, the history and the socket

Exit status: 0 done, 1 blocked or failed, 2 bad input.`;

/** An agent in a shell learns the tools from the same words as one that comes over MCP. */
export const toolHelp = (tool: 'look' | 'do'): string => `\n${new Help().boxWrap({ look: LOOK, do: DO }[tool], WIDTH)}`;

/** The first mistake in a command's arguments, under the name that the person typed. */
export function describeMistake({ issues: [issue] }: z.ZodError): string {
  const key = String(issue!.path.find((part) => part !== 'what' && part !== 'terms'));
  const flag = `--${(key === 'when' ? 'at' : key).replaceAll(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
  return `error: ${key === 'goal' ? 'the goal' : flag} ${whatIsWrong(issue!)}`;
}

function whatIsWrong(issue: z.core.$ZodIssue): string {
  if (issue.code === 'invalid_type')
    return `must be ${issue.expected === 'int' ? 'a whole number' : `a ${issue.expected}`}`;
  if (issue.code === 'too_small' && issue.origin === 'string')
    return issue.path.at(-1) === 'goal' ? 'is empty' : 'has an empty value';
  if (issue.code === 'too_small') return `must be ${issue.inclusive ? 'at least' : 'more than'} ${issue.minimum}`;
  if (issue.code !== 'too_big') return `is invalid: ${issue.message}`;
  const most = issue.maximum.toLocaleString('en');
  if (issue.origin === 'number') return `must be at most ${most}`;
  return `can have at most ${most} ${issue.origin === 'string' ? 'characters' : 'entries'}`;
}
