import type { Backdrop } from './backdrop.ts';
import type { Boxes } from './boxes.ts';
import type { Cells } from './cells.ts';
import type { Clipping } from './clips.ts';
import type { Covers } from './covers.ts';
import type { Dom } from './dom.ts';
import type { Icons } from './icons.ts';
import type { Refs } from './refs.ts';
import type { Roles } from './roles.ts';
import type { Texts } from './text.ts';
import type { Traits } from './traits.ts';

/** What the parts of the script can ask about the page. What they learn is kept for one question only. */
export type Tools = Backdrop & Boxes & Cells & Clipping & Covers & Dom & Icons & Refs & Roles & Texts & Traits;
