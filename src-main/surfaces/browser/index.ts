import type { SurfaceSource } from '../source.ts';
import { Manners } from './manners.ts';
import { Profiles } from './profiles.ts';
import { Visit, type Given } from './visit.ts';

export interface BrowserSource extends SurfaceSource {
  /** Resolves once every browser has ended and its task's profile is gone. */
  close(): Promise<void>;
}

/** The background browser. `folder` holds its profiles. */
export function createBrowser(folder: string, given: Given): BrowserSource {
  const profiles = new Profiles(folder);
  const manners = new Manners(() => given.settings().unpacedSites, given.resolveProxy);
  const visits = new Map<string, Visit>();
  let leaving: Promise<unknown> = Promise.resolve();

  function leave(id: string): void {
    // A folder that cannot be removed now goes at the next start.
    leaving = Promise.allSettled([leaving, visits.get(id)?.end()]).then(() => {});
    visits.delete(id);
  }

  return {
    kind: 'browser',
    async open(visitor) {
      const visit = visits.get(visitor) ?? new Visit(given, profiles, manners);
      visits.set(visitor, visit);
      visit.resume();
      // The task before may still be letting go of the kept profile.
      await leaving;
      return visit;
    },
    leave,
    async close() {
      for (const id of visits.keys()) leave(id);
      await leaving;
    },
  };
}
