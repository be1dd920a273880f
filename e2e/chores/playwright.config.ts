import config from '../../playwright.config.ts';

export default { ...config, testDir: '.', testMatch: '*.chores.ts', outputDir: '../../test-results', workers: 2 };
