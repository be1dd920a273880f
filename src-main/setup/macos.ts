import type { App } from 'electron';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import type { Need } from '../../src-shared/setup.ts';
import { BROWSERS, SETTINGS_URLS, type Permissions } from '../surfaces/desktop/macos/permissions.ts';
import { need, type Login, type Platform } from './platform.ts';

const BUNDLE_IDS = new Map(Object.entries(BROWSERS));

export function macosPlatform(permissions: Permissions, open: (url: string) => Promise<void>, login: Login): Platform {
  async function automation(): Promise<Need[]> {
    const needs: Need[] = [];
    for (const [browser, bundleId] of BUNDLE_IDS) {
      // One browser whose check fails must not hide the permissions that matter more.
      const state = await permissions.automation(bundleId).catch(() => 'denied');
      if (state !== 'not-running' && state !== 'no-answer')
        needs.push({ ...need('automation', state === 'granted'), browser });
    }
    return needs.length > 0 ? needs : [{ name: 'automation', state: 'unknown' }];
  }

  return {
    login,
    listedAs: permissions.identity.name,
    needs: async (which) => [
      need('screen', await permissions.hasScreen()),
      need('accessibility', permissions.hasAccessibility()),
      ...(which === 'required' ? [] : await automation()),
    ],
    async prepare(mark) {
      if (!(await permissions.hasScreen())) return rmSync(mark, { force: true });
      if (existsSync(mark)) return;
      writeFileSync(mark, '');
      // The alert has been raised even if the capture fails.
      await permissions.requestDirectCapture().catch(() => {});
    },
    async grant({ type, permission, browser = '' }) {
      if (type === 'reset') await permissions.reset(permission);
      // System Settings lists an app only once it has asked.
      if (permission === 'screen') permissions.requestScreen();
      if (permission === 'accessibility') permissions.requestAccessibility();
      const bundleId = BUNDLE_IDS.get(browser);
      if (bundleId && (await permissions.automation(bundleId)) === 'not-asked')
        await permissions.requestAutomation(bundleId);
      else await open(SETTINGS_URLS[permission]);
    },
  };
}

/** A plain Electron would be started at login with no app to run. */
export function loginItem(
  app: Pick<App, 'getLoginItemSettings' | 'setLoginItemSettings'>,
  hasOwnBundle: boolean,
): Login {
  return {
    read() {
      if (!hasOwnBundle) return 'unavailable';
      const { status } = app.getLoginItemSettings();
      return status === 'enabled' ? 'on' : status === 'requires-approval' ? 'needs-approval' : 'off';
    },
    set: (openAtLogin) => app.setLoginItemSettings({ openAtLogin }),
    startedUs: () => app.getLoginItemSettings().wasOpenedAtLogin,
  };
}
