import { hash } from 'node:crypto';
import { drawStart, type Task } from './suite.ts';

/** One start of one task, which every arm gets in turn. */
export interface PlannedStart {
  round: number;
  task: Task;
  seed: number;
  goal: string;
  values: Record<string, string>;
  /** Indexes of the arms. */
  order: number[];
}

/**
 * The orders of a Williams design. Over all of them, each arm takes each place, and follows each other arm, equally
 * often. An odd number of arms needs the mirror images too.
 */
export function orders(arms: number): number[][] {
  const first = Array.from({ length: arms }, (_, place) => (place % 2 ? (place + 1) / 2 : arms - place / 2));
  const square = first.map((_, row) => first.map((arm) => (arm + row) % arms));
  return arms % 2 ? [...square, ...square.map((order) => order.toReversed())] : square;
}

/** The order moves on with each task and with each round, so that neither is tied to one order. */
export function planStarts(tasks: Task[], arms: number, rounds: number, suiteSeed: number): PlannedStart[] {
  const all = orders(arms);
  return Array.from({ length: rounds }, (_, round) =>
    tasks.map((task, index) => {
      // The seed comes from the task's name, so that the task gets the same values when it is run alone.
      const seed = hash('sha256', `${suiteSeed} ${round} ${task.name}`, 'buffer').readUInt32BE();
      return { round: round + 1, task, seed, ...drawStart(task, seed), order: all[(round + index) % all.length]! };
    }),
  ).flat();
}
