// Turns what the person has shown into a recipe.
import { z } from 'zod';
import type { ShellState } from '../../../src-shared/ipc.ts';
import { createMessages, type Language } from '../../../src-shared/messages/index.ts';
import { LIMITS } from '../../../src-shared/protocol/limits.ts';
import type { Remark, Shown } from '../../../src-shared/recording.ts';
import type { Services } from '../../gateway/service.ts';
import { Blocked } from '../../supervisor/blocked.ts';
import type { Supervisor } from '../../supervisor/supervisor.ts';
import { makeShownRecipe } from './make.ts';

const NAMED_APPS = 3;

const recordSchema = z.strictObject({ name: z.string().trim().min(1).max(LIMITS.lineLength) });

export type Taught = { source: string } | { fault: NonNullable<ShellState['recordingFault']> };

/** Records for the app itself. Undefined if the person called it off. */
export async function teachInApp(record: Supervisor['record'], language: Language): Promise<Taught | undefined> {
  const goal = createMessages().getFixedT(language)('recording.goal');
  try {
    const source = recipeOfShown(await record({ client: { kind: 'app', name: 'Chaperone' }, goal }), language);
    return source === undefined ? { fault: 'empty' } : { source };
  } catch (error) {
    const { reason, obstacle } = Blocked.from(error).hindrance;
    if (['denied', 'unanswered', 'stopped'].includes(reason)) return undefined;
    return { fault: obstacle ?? (reason === 'busy' || reason === 'screen-locked' ? reason : 'failed') };
  }
}

/** What `chaperone record` asks of the app. The person is told that the terminal gets the result. */
export function teachingServices(record: Supervisor['record'], language: () => Language): Services {
  return {
    async record(input, { signal }) {
      const { name } = recordSchema.parse(input);
      const goal = createMessages().getFixedT(language())('recording.goal');
      const shown = await record({ client: { kind: 'shell', name: 'shell' }, goal, signal });
      return { source: recipeOfShown(shown, language(), name) };
    },
  };
}

/** Undefined if nothing was done. Its comments are in `language`, and so is its name if none is given. */
export function recipeOfShown(shown: Shown, language: Language, name?: string): string | undefined {
  if (shown.steps.length === 0) return undefined;
  const t = createMessages().getFixedT(language);
  const notesOf = (remarks: Remark[]): string[] => remarks.map((remark) => t(`recording.remarks.${remark}`));
  const apps = [...new Set(shown.steps.flatMap(({ spot }) => spot?.window.app ?? []))].slice(0, NAMED_APPS).join(', ');
  const steps = shown.steps.map(({ remarks, ...rest }) => ({ ...rest, notes: notesOf(remarks) }));
  return makeShownRecipe(
    name ?? t('recording.name', { apps }),
    { ...shown, steps, notes: notesOf(shown.remarks) },
    language,
  );
}
