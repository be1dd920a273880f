import { z } from 'zod';
import type { Story } from '../../../src-shared/history/story.ts';
import type { Services } from '../../gateway/service.ts';
import { isOwnFault } from '../../supervisor/blocked.ts';
import { mendRecipe, type Broken } from './mend.ts';
import type { Player } from './player.ts';

interface Parts {
  player: Player;
  storyOf(this: void, runId: string): Promise<Story>;
  recipeOf(this: void, runId: string): Promise<string>;
}

const mendSchema = z.strictObject({ playId: z.string(), runId: z.string() });
/** A schedule may break while a brain is still finishing another recipe. */
const REMEMBERED = 8;

/** Remembers the plays that broke, until a brain has finished one. It writes no file. */
export class Mender {
  readonly #parts: Parts;
  #broken: Broken[] = [];

  /** What `chaperone play` asks of the app, once its brain is done. */
  readonly services: Services = {
    mend: async (input) => {
      const { playId, runId } = mendSchema.parse(input);
      return { source: (await this.mend(playId, runId))?.after };
    },
  };

  constructor(parts: Parts) {
    this.#parts = parts;
    parts.player.on('broke', ({ source, inputs, values }, result) => {
      const open = new Map([...values].filter(([name]) => !inputs[name]!.secret));
      this.#broken = [...this.#broken, { source, values: open, result }].slice(-REMEMBERED);
    });
  }

  /** The recipe's text before and after. Undefined unless that run has finished it, in a way that shows what to change. */
  async mend(playId: string, runId: string): Promise<{ before: string; after: string } | undefined> {
    const { storyOf, recipeOf } = this.#parts;
    const broken = this.#broken.find(({ result }) => result.id === playId);
    const { run, entries } = await storyOf(runId);
    if (!broken || run.outcome !== 'done') return undefined;
    const hasSwitched = entries.find((entry) => entry.type === 'step')?.step.action === 'focus';
    // A run may have operated nothing, or what it did may not fit into the recipe's other steps.
    const after = await recipeOf(runId)
      .then((finishing) => mendRecipe(broken, { finishing, hasSwitched }))
      .catch((error: unknown) => {
        if (isOwnFault(error)) throw error;
      });
    return after ? { before: broken.source, after } : undefined;
  }
}
