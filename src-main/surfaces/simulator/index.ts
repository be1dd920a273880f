import type { Clipboard } from '../desktop/desktop.ts';
import type { SurfaceSource } from '../source.ts';
import { AxeRoute } from './axe-route.ts';
import { bootedDevice } from './device.ts';
import { pasteboardLender } from './pasteboard.ts';
import { Simulator } from './simulator.ts';
import { findTools, USUAL_FOLDERS } from './tools.ts';
import { WindowRoute, type Host } from './window-route.ts';

export interface SimulatorSource extends SurfaceSource {
  /** Why no device can be used, and what to do about it. Undefined if one can. */
  problem(this: void): Promise<string | undefined>;
}

/** The booted iOS Simulator. Each call chooses the device and the route anew: AXe if it is there, or else the window. */
export function simulatorSource(
  host: Host & { clipboard: Pick<Clipboard, 'keep'> },
  env = process.env,
  usualFolders = USUAL_FOLDERS,
): SimulatorSource {
  let current: { choice: string; surface: Simulator } | undefined;

  async function choose(): Promise<Simulator> {
    const tools = await findTools(env, usualFolders);
    const device = await bootedDevice(tools);
    const choice = JSON.stringify([device.udid, device.name, tools.axe !== undefined]);
    if (current?.choice !== choice) {
      const route = tools.axe ? new AxeRoute(tools.axe, device.udid) : new WindowRoute(host, device.name);
      current = { choice, surface: new Simulator(device, route, pasteboardLender(device, host.clipboard)) };
    }
    return current.surface;
  }

  return {
    kind: 'simulator',
    async open() {
      const surface = await choose();
      surface.beginCall();
      return { surface, readers: [] };
    },
    problem: () =>
      choose().then(
        () => undefined,
        (error: Error) => error.message,
      ),
  };
}
