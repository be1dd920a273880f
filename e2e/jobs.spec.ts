// Whole jobs in programs that we did not write, through MCP and with no picture. Each is judged on the disk or at a server
// on this computer. `npm run jobs` runs them all, and CI one short job for each toolkit.
import { test } from '../test-support/app/fixtures.ts';
import { JOBS } from '../test-support/jobs/index.ts';
import { doJob } from '../test-support/jobs/job.ts';
import { chromium } from '../test-support/jobs/web.ts';

for (const job of JOBS) {
  test(job.name, async ({ desktop, app, operator }) => {
    let agent;
    for (let round = 0; round < (job === chromium ? 2 : 1); round++) {
      const { prompts, work, check, close } = await job.setUp(desktop, round);
      await doJob(app, (agent ??= await operator()), { most: job.most, prompts }, work);
      await check();
      await close();
    }
  });
}
