import config from '../playwright.config.ts';

// One at a time, so that the seconds that each job prints are its own.
export default {
  ...config,
  testDir: '.',
  testMatch: ['jobs.spec.ts', 'jobs-replayed.ts'],
  grepInvert: undefined,
  workers: 1,
};
