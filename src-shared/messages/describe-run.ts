import type { TFunction } from 'i18next';
import { dollars, type BrainState } from '../run-view.ts';
import type { Cost, Destination, Problem, RunResult } from '../runs.ts';

export const describeCost = (t: TFunction, { usd, basis }: Cost): string =>
  t(`runs.cost.${basis}`, { usd: dollars(usd ?? 0) });

export const describeDestination = (t: TFunction, { recipient, isOnThisComputer, isTextOnly }: Destination): string =>
  t(isOnThisComputer ? 'runs.goesHere' : 'runs.goesTo', { recipient, context: isTextOnly ? 'text' : undefined });

/** Where the cause can be anything, the brain's own words follow ours. */
export function describeProblem(t: TFunction, problem: Problem, detail = ''): string {
  const isOpen = ['broke', 'refused', 'rate-limit', 'no-tool-use'].includes(problem);
  return `${t(`runs.problems.${problem}`)} ${isOpen ? detail : ''}`.trim();
}

export function describeResult(t: TFunction, { outcome, problem, answer }: RunResult): { title: string; text: string } {
  const words = outcome === 'stopped' ? '' : answer;
  return { title: t(`history.outcomes.${outcome}`), text: problem ? describeProblem(t, problem, answer) : words };
}

export const isProblem = (state: BrainState['state']): state is Problem =>
  !['checking', 'ready', 'testing', 'works'].includes(state);
