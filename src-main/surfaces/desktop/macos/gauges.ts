import { distance, type Rect } from '../../../../src-shared/geometry.ts';
import type { MacGauges } from '../../../../src-shared/probes.ts';
import type { Events } from './input/events.ts';
import { EVENT, STATE } from './native/quartz.ts';
import { releaseButton } from './release.ts';
import { LEVEL } from './screen.ts';
import type { System } from './system.ts';
import { trayIcons } from './windows/tray-icons.ts';

const SLACK = 4;

export function gaugesOf(system: System, events: Events, trayBounds: () => Rect | undefined): MacGauges {
  const { carbon, quartz, screen } = system;
  return {
    keyPresses: () => quartz.CGEventSourceCounterForEventType(STATE.session, EVENT.keyDown),
    isSecureInputOn: () => carbon.isSecureInputOn(),
    isInputMethodOn: () => carbon.isInputMethodOn(),
    releaseButton: () => releaseButton(system, events, 'left'),
    async displaysWithoutIcon() {
      const displays = screen.displays();
      const icons = (await screen.windows()).filter(({ level }) => level === LEVEL.status);
      const found = trayIcons(trayBounds(), displays).filter((place) =>
        icons.some(({ bounds }) => distance(bounds, place) <= SLACK),
      );
      return displays.length - found.length;
    },
  };
}
