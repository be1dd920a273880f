import { useEffect } from 'react';
import type { BrainState } from '../../src-shared/run-view.ts';
import { request, useShell } from '../store.ts';

/** The chosen brain. It is checked anew whenever it is shown, since the person may have signed in meanwhile. */
export function useBrain(): BrainState | undefined {
  const { settings, brain } = useShell();
  const { serverAddress, serverModel, serverTextOnly } = settings;
  useEffect(() => void request('brain:check'), [settings.brain, serverAddress, serverModel, serverTextOnly]);
  return brain?.name === settings.brain ? brain : undefined;
}
