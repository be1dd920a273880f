import { setup } from '../../src-shared/messages/setup.ts';
import { isOptional, type Finding, type Need } from '../../src-shared/setup.ts';
import { explain } from '../supervisor/blocked.ts';
import type { Health } from '../surfaces/surface.ts';
import type { Bitmap } from '../vision/bitmap.ts';
import type { Ocr } from '../vision/ocr/index.ts';

/** What assets/ocr-sample.png says. */
const SAMPLE_TEXT = 'Chaperone';
const OCR_MS = 30_000;
const NO_NOTIFICATIONS = 'A notification was not shown. Turn Chaperone on in System Settings > Notifications.';

export interface Examined {
  needs: Need[];
  health: Health;
  ocr: Pick<Ocr, 'read'>;
  sample: Bitmap;
  hasStopShortcut: boolean;
  hasRefusedNotification: boolean;
  /** From `lastHang`. */
  hang?: string;
}

/** What works in the running app, and how to mend what does not. It captures nothing and sends no input. */
export async function examine(examined: Examined): Promise<Finding[]> {
  const { needs, health, ocr, sample, hasStopShortcut, hasRefusedNotification, hang } = examined;
  const notes = [
    ...(health.locked ? ['The screen is locked. No task can see or operate until it is unlocked.'] : []),
    ...(hasStopShortcut ? [] : ['Other apps hold every Stop shortcut. Choose another in Settings.']),
    ...(hasRefusedNotification ? [NO_NOTIFICATIONS] : []),
    ...(hang ? [hang] : []),
    ...health.limits,
  ];
  return [
    ...needs.map((need) => findingFor(need, health)),
    await readSample(ocr, sample),
    ...notes.map((name): Finding => ({ name, state: 'note' })),
  ];
}

function findingFor(need: Need, { cannotSee, cannotOperate }: Health): Finding {
  const { title, mend } = setup.en.needs[need.name];
  // On a Mac the tree answers exactly when Accessibility is allowed.
  const name =
    need.name === 'accessibility'
      ? `${title} (input and the tree)`
      : need.browser
        ? `${title} (${need.browser})`
        : title;
  if (need.state === 'met') return { name, state: 'ok' };
  if (isOptional(need)) return { name, state: 'note', detail: `Not available. ${mend}` };
  // The surface's own report names the exact cause.
  const cause = need.name === 'screen' || need.name === 'x11' ? cannotSee : cannotOperate;
  return { name, state: 'failed', detail: cause ?? mend };
}

async function readSample(ocr: Examined['ocr'], sample: Bitmap): Promise<Finding> {
  const name = 'OCR';
  try {
    const { lines, limits } = await ocr.read(sample, { scale: 1, signal: AbortSignal.timeout(OCR_MS) });
    if (!lines.some(({ text }) => text === SAMPLE_TEXT)) throw new Error('it misread a sample');
    return limits.length > 0 ? { name, state: 'note', detail: limits.join(' ') } : { name, state: 'ok' };
  } catch (error) {
    return { name, state: 'failed', detail: `${explain(error)}. Install Chaperone again.` };
  }
}
