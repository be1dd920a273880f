// Frees a step from the row of a sheet in which it was once done.
import { LIMITS } from '../../../src-shared/protocol/limits.ts';
import type { Step } from '../../../src-shared/protocol/requests.ts';
import type { ReadStep } from '../../../src-shared/recipe-steps.ts';
import { CONCEALED } from '../../../src-shared/redact.ts';

/** A quoted text or sheet name, a reference to another sheet, or else a cell whose row has no `$`. */
const IN_FORMULA =
  /"[^"]*"|'[^']*'|[.!]\$?[a-z]{1,3}\$?\d+(?::\$?[a-z]{1,3}\$?\d+)?|(?<![\w{])(\$?[a-z]{1,3})(\d+)(?![\w(.!])/gi;

/**
 * Puts the output `name` where the step's cell, or its formula, names row `number`. A formula follows the row above as well,
 * unless the step was in the list's `first` row, which has only headings above it.
 */
export function inNewRow<T extends Step>(step: T, name: string, number: number, isFirst = false): T {
  const at = 'at' in step && step.at && 'text' in step.at && step.at.role === 'cell' ? step.at : undefined;
  const [, column, row] = /^([a-z]{1,3})(\d+)$/i.exec(at?.text ?? '') ?? [];
  if (Number(row) !== number) return step;
  // A list is known by its headings, so it may go on in next month's sheet.
  const moved = { ...step, at: { ...at, in: undefined, text: `${column}{{${name}}}` } };
  if (step.action !== 'fill' || !step.text.startsWith('=')) return moved;
  const text = step.text.replaceAll(IN_FORMULA, (whole, letters?: string, digits?: string) => {
    if (Number(digits) === number) return `${letters}{{${name}}}`;
    return Number(digits) === number - 1 && !isFirst ? `${letters}{{${name}.above}}` : whole;
  });
  return { ...moved, text };
}

/** Has the step that finds the new row check the heading over this step's cell, so that no other list is added to. */
export function requireHeading(read: ReadStep, step: Step, heading = ''): void {
  const address = 'at' in step && step.at && 'text' in step.at ? step.at.text : '';
  const column = /^([A-Z]{1,3})\d+$/.exec(address)?.[1];
  const canStand = !heading.includes(CONCEALED) && !heading.includes('{{') && heading.length <= LIMITS.lineLength;
  if (column && heading.trim() && canStand) read.headings = { ...read.headings, [column]: heading.trim() };
}
