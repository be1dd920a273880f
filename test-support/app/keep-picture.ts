import { join } from 'node:path';
import type { Rect } from '../../src-shared/geometry.ts';
import type { TestDesktop } from '../desktop/desktop.ts';
import { ROOT } from './app.ts';

/** Puts a screenshot, or a part of it, among the manual's pictures as a small file. */
export async function keepPicture(desktop: TestDesktop, screenshot: string, name: string, part?: Rect) {
  const path = join('docs/images', `${name}.png`);
  const crop = part ? ['-crop', `${part.width}x${part.height}+${part.x}+${part.y}`, '+repage'] : [];
  await desktop.run('convert', screenshot, ...crop, '-strip', '+dither', '-colors', '255', `PNG8:${join(ROOT, path)}`);
  console.log(path);
}
