import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['src-*/**/*.test.ts', 'scripts/*.test.ts'],
    // These run against a real X server, or Debian's Chromium.
    exclude:
      process.platform === 'linux'
        ? []
        : [
            'src-main/surfaces/{browser,desktop/x11}/**',
            'src-main/surfaces/readers/{atspi,devtools,page,apple-events}/**',
          ],
    // Most of these wait on other programs, so one more than the cores pays.
    maxWorkers: 3,
    testTimeout: 120_000,
    expect: { poll: { timeout: 15_000 } },
    hookTimeout: 60_000,
  },
});
