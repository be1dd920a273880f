// Bundles the app into out/. Packages under `dependencies` hold native code or data files and stay outside the bundles.
import react from '@vitejs/plugin-react';
import { chmodSync, cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';
import { root } from './setup/run.js';

const { dependencies } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
const common = { configFile: false, logLevel: 'warn', root, publicDir: false };

/**
 * @param {string} folder
 * @param {Record<string, string>} input
 * @param {import('vite').Rolldown.OutputOptions} [output]
 */
const forNode = (folder, input, output) =>
  build({
    ...common,
    ssr: { noExternal: true, external: ['electron', ...Object.keys(dependencies)] },
    build: {
      ssr: true,
      target: 'node20',
      outDir: join('out', folder),
      rolldownOptions: { input, output: { chunkFileNames: '[name]-[hash].js', ...output } },
    },
  });

await Promise.all([
  forNode('main', {
    start: 'src-main/start.ts',
    'ocr-worker': 'src-main/vision/ocr/worker.ts',
    'atspi-worker': 'src-main/surfaces/readers/atspi-worker.ts',
    'clipboard-worker': 'src-main/surfaces/desktop/x11/clipboard-worker.ts',
    'ax-worker': 'src-main/surfaces/readers/ax-worker.ts',
  }),
  forNode('cli', { chaperone: 'src-main/cli/bin.ts' }),
  // A sandboxed preload must be one CommonJS file.
  forNode('preload', { preload: 'src-main/shell/preload.ts' }, { format: 'cjs', entryFileNames: '[name].cjs' }),
  build({
    ...common,
    root: join(root, 'src-renderer'),
    base: './',
    plugins: [react()],
    build: {
      outDir: join(root, 'out/renderer'),
      emptyOutDir: true,
      rolldownOptions: {
        input: ['index', 'practice', 'check', 'stage'].map((page) => join(root, `src-renderer/${page}.html`)),
      },
    },
  }),
]);
chmodSync(join(root, 'out/cli/chaperone.js'), 0o755);
// In a packaged app, the command lies apart from the package.json that says so.
writeFileSync(join(root, 'out/cli/package.json'), JSON.stringify({ type: 'module' }));

// Only active-win's macOS program is used. Copying it spares users the package, which compiles as it is installed.
for (const file of ['main', 'license']) {
  cpSync(join(root, 'node_modules/active-win', file), join(root, 'out/active-win', file));
}
