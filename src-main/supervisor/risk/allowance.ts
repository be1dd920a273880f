// How far a yes to an unknown step may reach.
import type { Allowance } from '../../../src-shared/events.ts';
import { kindOfApp } from './apps.ts';
import { meaningOf } from './labels.ts';
import type { Situation } from './situation.ts';
import type { Verdict } from './verdict.ts';

/** What nobody has seen may be a dialog's answer, so it has no allowance either. */
const ALLOWED: Verdict['reason'][] = ['unknown-words', 'unread-language', 'nameless-icon', 'unknown-key'];

export function allowanceOf(situation: Situation, verdict: Verdict): Allowance | undefined {
  const { window, surroundings } = situation;
  const pressed = verdict.control ?? situation.target;
  // A bare OK answers something, whether or not its dialog was seen.
  if (!window || !ALLOWED.includes(verdict.reason) || (pressed && meaningOf(pressed) === 'assent')) return undefined;
  const address = URL.parse(surroundings?.url ?? '');
  const site = address && /^https?:$/.test(address.protocol) ? address.host : undefined;
  // The same words do different things on different sites.
  const mayRemember = site !== undefined || kindOfApp(window) !== 'browser';
  const control = mayRemember ? nameOf(situation, verdict) : undefined;
  return { place: site ?? window.app, mayPassForTask: true, ...(control && { control }) };
}

function nameOf({ operation, target }: Situation, { reason, control = target }: Verdict): string | undefined {
  if (reason === 'nameless-icon') return undefined;
  if (reason !== 'unknown-key') return control?.text;
  const key = operation.kind === 'chord' ? [...operation.modifiers, operation.key].join('+') : 'return';
  if (key !== 'return') return key;
  return target?.text ? `${target.text} ⏎` : undefined;
}
