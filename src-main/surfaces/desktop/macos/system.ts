import { Accessibility } from './native/accessibility.ts';
import { AppKit } from './native/app-kit.ts';
import { Carbon } from './native/carbon.ts';
import type { CoreFoundation } from './native/core-foundation.ts';
import type { Libraries } from './native/library.ts';
import { marked, UNMARKED, type Mark } from './native/marked.ts';
import { bindQuartz, type Quartz } from './native/quartz.ts';
import { Screen } from './screen.ts';

/** The bindings that the parts of the surface share. They hold nothing that needs releasing. */
export interface System {
  libraries: Libraries;
  mark: Mark;
  cf: CoreFoundation;
  ax: Accessibility;
  quartz: Quartz;
  carbon: Carbon;
  appKit: AppKit;
  screen: Screen;
}

/** `mark` hears of each call that may wait for another process. */
export function bindSystem(libraries: Libraries, mark = UNMARKED): System {
  const ax = marked(new Accessibility(libraries), mark);
  const { cf } = ax;
  const quartz = marked(bindQuartz(libraries), mark);
  const carbon = marked(new Carbon(libraries, cf), mark);
  const appKit = marked(new AppKit(libraries), mark);
  return { libraries, mark, cf, ax, quartz, carbon, appKit, screen: new Screen(libraries, cf, quartz) };
}
