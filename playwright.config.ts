import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'e2e',
  testMatch: '**/*.spec.ts',
  // These would take `npm test` over 20 minutes, and have `npm run test:long`.
  grepInvert: /@long/,
  // Each worker has a private display, and most of a test is waiting for a prompt to arm or a hand to rest.
  workers: 3,
  fullyParallel: true,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  reporter: 'list',
  forbidOnly: true,
});
