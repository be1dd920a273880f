// A mirror of what main knows. Nothing is decided here: a page asks, and draws what comes back.
import { create } from 'zustand';
import type { Bridge, ShellState } from '../src-shared/ipc.ts';
import type { LiveFrame } from '../src-shared/live-frame.ts';
import { follow, type Timeline } from '../src-shared/timeline.ts';

declare const chaperone: Bridge;

export const request: Bridge['request'] = (channel, ...payload) => chaperone.request(channel, ...payload);

/** Filled by `connect`, before anything is drawn. */
export const useShell = create<ShellState>(() => ({}) as ShellState);

export const useTimelines = create<Timeline[]>(() => []);

export const useLiveFrame = create<{ frame?: LiveFrame }>(() => ({}));

/** Resolves once main has sent its state. `onState` is called with each state before it is drawn. */
export function connect(onState: (state: ShellState) => void): Promise<void> {
  return new Promise((resolve, reject) => {
    chaperone.onUpdate((update) => {
      if (update.type === 'timelines') return useTimelines.setState(update.timelines, true);
      if (update.type === 'live-frame') return useLiveFrame.setState({ frame: update.frame });
      if (update.type === 'events')
        return useTimelines.setState((before) => update.events.reduce(follow, before), true);
      onState(update.state);
      useShell.setState(update.state, true);
      resolve();
    });
    request('ready').catch(reject);
  });
}
