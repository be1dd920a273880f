import { AccessibilityBus, appsOf } from '../surfaces/readers/atspi/bus.ts';
import type { Health } from '../surfaces/surface.ts';
import { need, type Login, type Platform } from './platform.ts';

export function linuxPlatform(health: () => Promise<Health>, login: Login): Platform {
  const bus = new AccessibilityBus();
  return {
    login,
    async needs() {
      const [{ cannotSee, cannotOperate }, hasTree] = await Promise.all([
        health(),
        treeAnswers(bus).catch(() => false),
      ]);
      return [need('x11', !cannotSee), need('input', !cannotOperate), need('tree', hasTree)];
    },
  };
}

/** Asks only the registry, since no task has been allowed to view any app. */
async function treeAnswers(connection: AccessibilityBus): Promise<boolean> {
  const bus = await connection.get();
  if (bus) await appsOf(bus, process.pid);
  return bus !== undefined;
}
