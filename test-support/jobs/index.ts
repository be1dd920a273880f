import { featherPad, mousepad, textEditor } from './editors.ts';
import { calc, thunar, thunderbird, writer } from './office.ts';
import { chromium, firefox } from './web.ts';

export const JOBS = [featherPad, textEditor, mousepad, writer, firefox, calc, thunar, thunderbird, chromium];
