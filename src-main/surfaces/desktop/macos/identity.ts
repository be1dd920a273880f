import { bind, type Ref } from './native/library.ts';
import type { System } from './system.ts';

const PROTOTYPES = [
  'Ref CFBundleGetMainBundle()',
  'Ref CFBundleGetValueForInfoDictionaryKey(Ref bundle, Ref key)',
] as const;

/** The app that macOS keeps our permissions under. */
export interface Identity {
  name: string;
  bundleId: string;
}

/** That of the bundle that is running: the packaged app's, a clone's own, or a plain Electron's. */
export function identityOf({ libraries, cf }: System): Identity {
  const { CFBundleGetMainBundle, CFBundleGetValueForInfoDictionaryKey } = bind(libraries.coreFoundation, PROTOTYPES);
  function entry(name: string): string {
    const value: Ref | null = cf.with(cf.createString(name), (key) =>
      CFBundleGetValueForInfoDictionaryKey(CFBundleGetMainBundle(), key),
    );
    if (value === null) throw new Error(`its bundle has no ${name}`);
    return String(cf.read(value));
  }
  return { name: entry('CFBundleName'), bundleId: entry('CFBundleIdentifier') };
}
