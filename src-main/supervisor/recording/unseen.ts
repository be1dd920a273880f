// Typing that no readable field took may show elsewhere. A text counts only if it takes as many keys as were pressed.
import { redact } from '../../../src-shared/redact.ts';
import { namesSecret } from '../redaction/secret-names.ts';
import { isHiddenInput } from '../verify/read-back.ts';
import { keysFor } from './hangul.ts';
import { valueOf, type Log } from './log.ts';
import type { Stretch } from './typing.ts';

export function textShownFor(stretch: Stretch, log: Log): string | undefined {
  const { keys } = stretch;
  if (keys.some((key) => key !== undefined && key !== 'space')) return undefined;
  return [...inHiddenInput(stretch, log), ...inNewEntry(stretch, log)].find((text) => keysFor(text) === keys.length);
}

/** The box in which an entry is renamed may be in no tree. What was typed may lack the ending of a file's name. */
function inNewEntry({ window, first, nextTyping }: Stretch, log: Log): string[] {
  const added = [...(log.entries.get(window.id) ?? [])].filter(([, turn]) => turn >= first && turn < nextTyping);
  return added.length === 1 ? added.flatMap(([text]) => [text, text.replace(/\.\w+$/, '')]) : [];
}

/** A code editor takes its keys in a hidden field. So may a row of dots, and therefore the text must have been drawn too. */
function inHiddenInput({ window, first, last, ending, nextTyping, keys }: Stretch, log: Log): string[] {
  const { element } =
    log.foci.findLast((each) => each.window.id === window.id && each.ended >= first && each.ended < ending) ?? {};
  if (!element || !isHiddenInput(element) || namesSecret(element.text)) return [];
  const seen = log.sightingsOf(element).filter(({ ended }) => ended >= last && ended < nextTyping);
  const value = seen.map((each) => valueOf(each.element)).find((each) => keysFor(each) === keys.length);
  const lines = value ? [...log.firstSeen.keys()].filter((text) => text.includes(value)) : [];
  return lines.length > 0 && lines.every((line) => redact(line) === line) ? [value!] : [];
}
