// `chaperone eval`, from its plan to its report. The report goes to stdout, and everything on the way there to stderr.
import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { createMessages } from '../../src-shared/messages/index.ts';
import { plainJson } from '../../src-shared/plain-text.ts';
import { dollars } from '../../src-shared/run-view.ts';
import { FULL_MARKS } from '../../src-shared/stages/stage.ts';
import type { Connection } from '../gateway/connection.ts';
import { evaluate, labelOf, type RunRecord } from './evaluate.ts';
import type { Options } from './options.ts';
import { reportPage } from './page.ts';
import { planStarts } from './plan.ts';
import { buildReport, type Design, type Report } from './report.ts';
import type { Suite } from './suite.ts';
import { fateOf, reasonOf } from './tables.ts';
import { reportText } from './terminal.ts';
import type { Readiness, Trial } from './trial.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/** What would be run, with the commands in full, for a person who is about to trust a suite. */
export function describePlan({ tasks }: Suite, { arm, rounds, seed }: Options): string {
  const commands = tasks.flatMap((task) =>
    'stage' in task ? [] : (['reset', 'score'] as const).map((which) => `${task.name}, ${which}: ${task[which]}`),
  );
  const starts = planStarts(tasks, arm.length, rounds, seed).map(
    ({ round, task, order, goal }) => `Round ${round}, ${task.name}, ${order.map(labelOf).join(' ')}: ${goal}`,
  );
  return [...commands, ...starts, `Runs: ${starts.length * arm.length}. Seed: ${seed}. Nothing ran.`].join('\n');
}

/** True if every run that was planned has been made. */
export async function conduct(file: string, suite: Suite, options: Options, connection: Connection): Promise<boolean> {
  const { rounds, seed, maxUsd, runUsd, maxSteps } = options;
  const { arms, ...app } = await connection.ask<Readiness>('eval:ready', options.arm);
  const language = options.language ?? app.language;
  const t = createMessages().getFixedT(language);
  const caps = { maxUsd, runUsd, maxSteps };
  const tasks = suite.tasks.map(({ name }) => name);
  const design: Design = { suite: suite.name, tasks, rounds, seed, caps, startedAt: new Date().toISOString() };
  const runs: RunRecord[] = [];
  const folder = newFolder(options.out);

  /** After every run, and each file whole, so that even a killed command leaves a report. */
  function write(ending: Report['ending']): Report {
    const report = buildReport(design, arms, runs, ending);
    const files = {
      'report.json': `${JSON.stringify(report, null, 2)}\n`,
      'report.html': reportPage(t, language, report),
    };
    for (const [name, content] of Object.entries(files)) {
      writeFileSync(join(folder, `.${name}`), content, { mode: 0o600 });
      renameSync(join(folder, `.${name}`), join(folder, name));
    }
    return report;
  }

  const { planned } = write('unfinished');
  console.error(t('evals.starting', { planned, cap: dollars(maxUsd) }));
  const stop = new AbortController();
  const { signal } = stop;
  for (const name of SIGNALS) process.once(name, () => stop.abort());
  const ending = await evaluate({
    starts: planStarts(suite.tasks, arms.length, rounds, seed),
    arms,
    caps,
    folder: dirname(resolve(file)),
    signal,
    runTrial: (request) => connection.ask<Trial>('eval:trial', request, { signal }),
    onRun(run) {
      const said = run.apart ? `. ${reasonOf(t, run.apart)}` : `, ${run.score}/${FULL_MARKS}`;
      runs.push(run);
      write('unfinished');
      console.error(`${runs.length}/${planned}  ${run.task}  ${run.arm}  ${fateOf(t, run)}${said}`);
    },
  });
  const report = write(ending);
  console.log(options.json ? plainJson(report) : reportText(t, report));
  console.error(`\n${join(folder, 'report.html')}`);
  return ending === 'finished';
}

/** An earlier report may have cost money, so none is written over. */
function newFolder(given?: string): string {
  // Swedish writes local time in the ISO order.
  const folder = resolve(given ?? `chaperone-eval-${new Date().toLocaleString('sv').replaceAll(/[ :]/g, '-')}`);
  if (mkdirSync(folder, { recursive: true, mode: 0o700 }) !== undefined) return folder;
  throw new Error(`${folder} exists already. Name a new folder with --out. Nothing ran.`);
}
