import { basename } from 'node:path';

/**
 * The name of the app in a bundle, which is the same in every language. File names on a Mac may hold Hangul in pieces,
 * and the newer Numbers, Pages and Keynote have a suffix that the Finder does not show.
 */
export const appName = (bundle: string): string =>
  basename(bundle, '.app')
    .normalize()
    .replace(/ Creator Studio$/, '');
