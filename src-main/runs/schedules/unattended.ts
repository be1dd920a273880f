import { PROVIDERS, type Outcome } from '../../../src-shared/runs.ts';
import type { Schedule } from '../../../src-shared/schedules.ts';
import { loadRecipe } from '../recipes/format.ts';
import type { Player } from '../recipes/player.ts';
import type { Runner } from '../runner.ts';

/** Runs an approved schedule once, with its grant and nothing beyond it. Undefined if it never began. */
export async function runUnattended(
  { what, terms }: Schedule,
  player: Player,
  runner: Runner,
  isWanted?: () => Promise<boolean>,
): Promise<Outcome | undefined> {
  const { grant, apps, recipient = PROVIDERS[terms.brain], ...budget } = terms;
  const task = { grant, apps, unattended: true };
  if (!('goal' in what)) return (await player.play(loadRecipe(what), task)).outcome;
  let hasBegun = false;
  const { outcome } = await runner.start({
    ...what,
    ...budget,
    ...task,
    recipient,
    isWanted,
    onEvent: () => (hasBegun = true),
  });
  return hasBegun ? outcome : undefined;
}
