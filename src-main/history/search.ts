// Search is a scan for substrings. A word index cannot find a Korean word inside its particles, and a trigram index
// cannot find one of two syllables.
import type { Recorded } from '../../src-shared/history/record.ts';
import type { Step } from '../../src-shared/protocol/requests.ts';
import { mapStrings } from '../../src-shared/redact.ts';
import { fold } from '../vision/text/fold.ts';

export const termsOf = (text: string): string[] => [...new Set(text.split(/\s+/).map(fold).filter(Boolean))];

/** Stands among the phrases of a run in which a recipe has read a value. */
export const HAS_READ = '\u0001';

/** What a run can be found by, as it is compared. */
export function phrasesOf(event: Recorded): string[] {
  if (event.type === 'read') return [HAS_READ];
  return textsOf(event).flatMap((text) => (text ? [fold(text)] : []));
}

function textsOf(event: Recorded): (string | undefined)[] {
  switch (event.type) {
    case 'task-started':
      return [event.task.goal, event.task.client.name];
    case 'call-started':
      return [event.intent, ...event.steps.flatMap(stringsOf)];
    case 'revealed':
      return [event.intent, ...stringsOf(event.step)];
    case 'step-ended':
      return [event.result.hit];
    case 'replied':
      return [event.result.front?.app, event.result.front?.title];
    case 'started':
      return [event.goal, event.model];
    case 'question':
    case 'reply':
      return [event.text];
    case 'ended':
      return [event.result.answer];
    default:
      return [];
  }
}

function stringsOf(step: Step): string[] {
  const strings: string[] = [];
  mapStrings(step, (text) => {
    strings.push(text);
    return text;
  });
  return strings;
}
