import config from '../../playwright.config.ts';

// One at a time, since a recording is worse on a busy computer.
export default { ...config, testDir: '.', testMatch: '*.chores.ts', outputDir: '../../test-results', workers: 1 };
