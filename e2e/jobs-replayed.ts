// Each job is done once by an agent and saved as a recipe. That recipe is then played as it is, with other data and in a
// moved, resized window, and judged as the job is. Part of `npm run jobs`, and not of CI.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseRecipe } from '../src-main/runs/recipes/format.ts';
import { expect, test } from '../test-support/app/fixtures.ts';
import { JOBS } from '../test-support/jobs/index.ts';
import { confirmEach, doJob, moveWindow } from '../test-support/jobs/job.ts';

const PLAYS = Number(process.env.PLAYS ?? 10);
/** A job is given up after this many plays have failed. */
const MOST_FAILURES = 2;

for (const job of JOBS) {
  test(`Replayed in ${job.name}`, async ({ desktop, app, operator, cli }, info) => {
    test.setTimeout((PLAYS + 1) * 180_000);
    const first = await job.setUp(desktop, 0);
    const agent = await operator({ task: `Do it with ${Object.values(first.data).join(', ')}` });
    await doJob(app, agent, { most: job.most, prompts: first.prompts }, first.work);
    await first.check();
    await agent.close();
    await first.close();
    await expect.poll(async () => (await cli('history', '--json')).json[0].outcome).toBe('ended');
    const { stdout: source } = await cli('history', 'recipe', (await cli('history', '--json')).json[0].id);
    const file = join(desktop.folder, 'job.yaml');
    for (const path of [file, info.outputPath('job.yaml')]) writeFileSync(path, source);

    const inputs = Object.entries(parseRecipe(source).inputs);
    const inputFor = (key: string) => inputs.find(([, input]) => input.default === first.data[key])?.[0];
    expect(
      Object.keys(first.data).filter((key) => !inputFor(key)),
      source,
    ).toEqual([]);

    const [failures, spent] = [[], { ms: 0 }];
    let round = 0;
    while (round < PLAYS && failures.length < MOST_FAILURES) {
      round++;
      const { id, data, prompts = [], check, close } = await job.setUp(desktop, round);
      if (id) await moveWindow(desktop, id, round);
      const values = Object.entries(data).flatMap(([key, value]) => ['--set', `${inputFor(key)}=${value}`]);
      const [playing, asked] = [cli('play', file, ...values, '--json'), []];
      await app.answer('Allow viewing');
      await app.answer('Allow operating');
      try {
        expect((await confirmEach(app, playing, asked, spent)).json.block).toBeUndefined();
        expect(asked).toEqual(prompts.map((words) => expect.stringContaining(words)));
        await check();
        console.log(`Play ${round} passed.`);
      } catch (error) {
        failures.push(`Play ${round}: ${error.message}`);
        await desktop.screenshot(info.outputPath(`play-${round}.png`));
        console.log(failures.at(-1));
      }
      await close();
    }
    const seconds = (spent.ms / round / 1000).toFixed(1);
    console.log(`${info.title}: ${round - failures.length} of ${round} plays, ${seconds} s each`);
    expect(failures, source).toEqual([]);
  });
}
