import type { BrainName, Destination, Problem, RunEvent, RunResult, Usage } from './runs.ts';

/** A run, as it stands after the events so far. */
export interface RunView {
  id: string;
  model: string;
  /** The model's latest words. */
  words?: string;
  usage?: Usage;
  question?: string;
  retried?: true;
  result?: RunResult;
}

export function followRun(view: RunView | undefined, event: RunEvent): RunView | undefined {
  if (event.type === 'started') return { id: event.runId, model: event.model };
  if (view?.id !== event.runId) return view;
  switch (event.type) {
    case 'words':
      return { ...view, words: event.text };
    case 'usage':
      return { ...view, usage: event.usage };
    case 'question':
      return { ...view, question: event.text };
    case 'reply':
      return { ...view, question: undefined, words: undefined };
    case 'retry':
      return { ...view, model: event.model, words: undefined, retried: true };
    case 'ended':
      return { ...view, question: undefined, usage: event.result, result: event.result };
  }
}

export interface BrainState extends Destination {
  name: BrainName;
  label: string;
  /** The model that a run would get, and those that its server offers. */
  model?: string;
  models?: string[];
  /** `ready`: nothing is missing. `works`: a model has answered a test. */
  state: 'checking' | 'ready' | 'testing' | 'works' | Problem;
  /** What the brain said of its problem. */
  detail?: string;
  keyKept: boolean;
}

export type KeyOutcome = 'saved' | 'malformed' | 'no-keyring' | 'not-saved';

/** A run often costs less than a cent. */
export const dollars = (usd: number): string => `$${usd.toFixed(usd < 1 ? 3 : 2)}`;
