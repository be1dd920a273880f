// A stand-in Mac in a process of its own, for what must hang or crash there.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

const here = (path: string) => JSON.stringify(new URL(path, import.meta.url).href);

/** The command for a process that runs `code`, in which `macos(file)` imports the product and `locations` is set. */
export function inProcess({ mac, locations }, scene, code: string) {
  const file = join(mac.folder, 'process.mjs');
  writeFileSync(
    file,
    `import { SCENE } from ${here('mac.ts')};
    import { StandIn } from ${here('stand-in.ts')};
    const macos = (file) => import(${here('../../src-main/surfaces/desktop/macos/')} + file);
    const locations = ${JSON.stringify(locations)};
    new StandIn(locations.libraries.system).set({ ...SCENE, ...${JSON.stringify(scene)} });
    ${code}`,
  );
  return { command: process.execPath, args: ['--no-warnings', file] };
}
