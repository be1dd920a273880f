// Compiles the arithmetic of OCR to WebAssembly. The result is kept in the repository, so that nobody else needs the compiler.
import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { installApart } from './setup/apart.js';
import { fail, root } from './setup/run.js';

const folder = join(root, 'src-main/vision/ocr');
const compiler = join(installApart('assemblyscript', { assemblyscript: '0.28.20' }), 'node_modules/assemblyscript');
const { compileString } = await import(pathToFileURL(join(compiler, 'dist/asc.js')).href);

const source = readFileSync(join(folder, 'kernels.as'), 'utf8');
const { error, stderr, binary } = await compileString(source, {
  optimizeLevel: 3,
  runtime: 'stub',
  enable: ['simd', 'relaxed-simd'],
});
if (error) fail(stderr.toString());
const compiled = {
  sourceSha256: createHash('sha256').update(source).digest('hex'),
  wasm: Buffer.from(binary).toString('base64'),
};
writeFileSync(join(folder, 'kernels.json'), `${JSON.stringify(compiled, undefined, 2)}\n`);
