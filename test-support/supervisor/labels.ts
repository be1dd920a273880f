// Puts one label in its own role on a bare screen, and has the real judge weigh a press on it.
import { judge } from '../../src-main/supervisor/risk/judge.ts';
import { around, bounds, thing } from './things.ts';

const window = { id: '1', app: 'Chromium', title: 'Page', kind: 'normal', bounds };

/** `above` holds the lines of the dialog that the label answers. A link leads to an ordinary address. */
export function verdictOnLabel(label: string, role: string, above: string[] = [], ocr?: true) {
  const parent = above.length > 0 && !ocr ? { role: 'dialog', text: '', box: bounds } : undefined;
  // Pixels tell a button by its face and an answer by its row, and know no link.
  const seen = role === 'answer' ? 'button' : ocr && role === 'link' ? 'text' : role;
  const target = thing(seen, label, 300, { ocr, parent, href: seen === 'link' ? 'https://example.org/a' : undefined });
  const lines = above.map((text, i) => thing('text', text, 280 - 28 * (above.length - i), { parent }));
  const cancel = thing('button', 'Cancel', 300, { parent, box: { ...target.box, x: 160 } });
  const operation = { kind: 'press', button: 'left' };
  const others = above.length > 0 ? [...lines, cancel] : [];
  return judge({ operation, window, target, menus: [], recent: {}, claims: {}, ...around(...others, target) });
}
