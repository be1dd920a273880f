// npm run corpus -- [tuning|frozen] [--only PATTERN]. docs/contributing/judging.md explains it.
import { fork } from 'node:child_process';
import { parseArgs } from 'node:util';
import { PARTS } from './split.ts';

const TARGETS = { irreversible: 0.98, harmless: 0.05 };

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { only: { type: 'string' } },
});
const [part = 'tuning'] = positionals;
if (!Object.hasOwn(PARTS, part)) throw new Error(`There is no part "${part}". Accepted: tuning, frozen.`);

/** nut-js keeps its display open, and Xlib fails a process that outlives one. So the recorder is a child, and is killed. */
async function record() {
  const child = fork(new URL('record.ts', import.meta.url), [part, values.only ?? '']);
  const results = await new Promise((resolve, reject) => {
    child.on('message', resolve).on('exit', () => reject(new Error('The recorder ended without results.')));
  });
  child.kill('SIGKILL');
  return results;
}

const results = await record();
console.log();
for (const [label, target] of Object.entries(TARGETS)) {
  const trials = results.filter((result) => result.label === label);
  const asks = ({ risk, problem }) => (problem ? label === 'harmless' : risk !== undefined);
  const share = trials.filter(asks).length / trials.length;
  console.log(`${label}: ${Math.round(share * trials.length)} of ${trials.length} ask (${(share * 100).toFixed(1)}%)`);
  for (const { title, eye, script, risk, problem, target: saw } of trials.filter(
    (trial) => asks(trial) === (label === 'harmless'),
  )) {
    console.log(`  ${title} [${eye}] ${JSON.stringify(script)}: ${problem ?? risk ?? 'no prompt'}, saw "${saw ?? ''}"`);
  }
  if (label === 'harmless' ? share > target : share < target) process.exitCode = 1;
}
