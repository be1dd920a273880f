import { setTimeout as sleep } from 'node:timers/promises';
import { runScreencapture } from './capture.ts';
import { runCommand } from './command.ts';
import { identityOf, type Identity } from './identity.ts';
import { systemLocations, type Locations } from './locations.ts';
import { bind, inBackground, type Bound } from './native/library.ts';
import { LEVEL, type Listed } from './screen.ts';
import { bindSystem, type System } from './system.ts';

export type Permission = 'screen' | 'accessibility' | 'automation';

/** macOS can only tell for an app that is running. */
export type AutomationState = 'granted' | 'denied' | 'not-asked' | 'not-running' | 'no-answer';

const PANE = 'x-apple.systempreferences:com.apple.preference.security';

export const SETTINGS_URLS: Record<Permission, string> = {
  screen: `${PANE}?Privacy_ScreenCapture`,
  accessibility: `${PANE}?Privacy_Accessibility`,
  automation: `${PANE}?Privacy_Automation`,
};

/** Bundle ids of the browsers that can be scripted, by name. Automation is granted for each separately. */
export const BROWSERS = {
  Safari: 'com.apple.Safari',
  'Google Chrome': 'com.google.Chrome',
  'Microsoft Edge': 'com.microsoft.edgemac',
  'Brave Browser': 'com.brave.Browser',
  Vivaldi: 'com.vivaldi.Vivaldi',
};

const SERVICES: Record<Permission, string> = {
  screen: 'ScreenCapture',
  accessibility: 'Accessibility',
  automation: 'AppleEvents',
};

/** How long macOS may take to say whether a browser may be scripted. At times it never says. */
const AUTOMATION_MS = 1_000;

const APPLE_EVENTS = [
  'int16_t AECreateDesc(uint32_t type, const void *data, long size, void *descriptor)',
  'int16_t AEDisposeDesc(void *descriptor)',
  'int32_t AEDeterminePermissionToAutomateTarget(const void *target, uint32_t eventClass, uint32_t event, Boolean ask)',
] as const;

/** An AEDesc is packed: a four-byte type, directly followed by a pointer. */
const DESCRIPTOR_BYTES = 12;

const AUTOMATION_STATES = new Map<number, AutomationState>([
  [0, 'granted'],
  [-1743, 'denied'],
  [-1744, 'not-asked'],
  [-600, 'not-running'],
]);

const showsPermission = ({ pid, level, title }: Listed): boolean =>
  title !== undefined && pid !== process.pid && (level === LEVEL.normal || level === LEVEL.dock);

const fourCharacterCode = (code: string): number => Buffer.from(code).readUInt32BE();

/** The privacy permissions, read afresh on every call. Only the `request` methods show anything. */
export class Permissions {
  readonly identity: Identity;
  readonly #locations: Locations;
  readonly #system: System;
  readonly #events: Bound<typeof APPLE_EVENTS>;
  #lastCheck: Promise<unknown> = Promise.resolve();
  #isChecking = false;

  constructor(locations: Locations = systemLocations(), system: System = bindSystem(locations.libraries)) {
    this.identity = identityOf(system);
    this.#locations = locations;
    this.#system = system;
    this.#events = bind(locations.libraries.coreServices, APPLE_EVENTS);
  }

  get cannotSee(): string {
    return (
      `Chaperone may not see the screen. ${this.#turnOn('Screen Recording')}, then quit and reopen Chaperone. ` +
      this.#ifAlreadyOn('screen')
    );
  }

  get cannotOperate(): string {
    return `Chaperone may not use the pointer and keyboard. ${this.#turnOn('Accessibility')}. ${this.#ifAlreadyOn('accessibility')}`;
  }

  /** A new grant shows only after the app has been reopened. */
  async hasScreen(): Promise<boolean> {
    const { quartz, screen } = this.#system;
    if (!(await inBackground<boolean>(quartz.CGPreflightScreenCaptureAccess))) return false;
    // That answer can date from our launch. Without the permission, the titles of others' windows are withheld too.
    return (await screen.windows()).some(showsPermission) || (await screen.windows('all')).some(showsPermission);
  }

  hasAccessibility(): boolean {
    return this.#system.ax.isTrusted();
  }

  /** A check that hangs keeps one of the few pool threads, so checks take turns, and none starts behind a hung one. */
  automation(bundleId: string): Promise<AutomationState> {
    const state = this.#lastCheck.then(() => (this.#isChecking ? 'no-answer' : this.#check(bundleId)));
    this.#lastCheck = state.catch(() => {});
    return state;
  }

  /** macOS shows its alert only once. After that, open the permission's page in `SETTINGS_URLS`. */
  requestScreen(): void {
    this.#system.quartz.CGRequestScreenCaptureAccess();
  }

  /** From macOS 15 the first capture brings up a second alert. This captures one point of a corner, and drops it. */
  async requestDirectCapture(): Promise<void> {
    await runScreencapture(this.#locations, ['-R0,0,1,1'], 10_000);
  }

  requestAccessibility(): void {
    this.#system.ax.requestTrust();
  }

  /** Resolves when the person has answered. */
  requestAutomation(bundleId: string): Promise<AutomationState> {
    return this.#determine(bundleId, true);
  }

  /** Withdraws the permission, so that it can be requested afresh. */
  async reset(permission: Permission): Promise<void> {
    await runCommand(this.#locations.commands.tccutil, this.#resetArguments(permission), 10_000);
  }

  #resetArguments(permission: Permission): string[] {
    return ['reset', SERVICES[permission], this.identity.bundleId];
  }

  #turnOn(pane: string): string {
    return `Turn ${this.identity.name} on in System Settings > Privacy & Security > ${pane}`;
  }

  /** The cure for a permission that System Settings shows as on, but that belongs to an earlier signature of the app. */
  #ifAlreadyOn(permission: Permission): string {
    return `If it is on already, run "tccutil ${this.#resetArguments(permission).join(' ')}" in Terminal and allow it again.`;
  }

  #check(bundleId: string): Promise<AutomationState> {
    this.#isChecking = true;
    const state = this.#determine(bundleId, false).finally(() => (this.#isChecking = false));
    return Promise.race([state, sleep(AUTOMATION_MS, 'no-answer' as const, { ref: false })]);
  }

  async #determine(bundleId: string, ask: boolean): Promise<AutomationState> {
    const { AECreateDesc, AEDisposeDesc, AEDeterminePermissionToAutomateTarget } = this.#events;
    const id = Buffer.from(bundleId);
    const target = Buffer.alloc(DESCRIPTOR_BYTES);
    const any = fourCharacterCode('****');
    try {
      const status: number =
        AECreateDesc(fourCharacterCode('bund'), id, id.length, target) ||
        (await inBackground(AEDeterminePermissionToAutomateTarget, target, any, any, Number(ask)));
      const state = AUTOMATION_STATES.get(status);
      if (!state) throw new Error(`macOS did not say whether Chaperone may script ${bundleId} (error ${status}).`);
      return state;
    } finally {
      AEDisposeDesc(target);
    }
  }
}
