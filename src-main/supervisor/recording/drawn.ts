// Words that a window draws where its tree has nothing, such as the name of a file under its icon or a menu of GTK 4.
import { bottom, centre, contains, distance, grow } from '../../../src-shared/geometry.ts';
import type { Element } from '../../surfaces/reader.ts';
import { mayHoldSecret } from '../redaction/secret-names.ts';
import { isTerminal, kindOf } from '../risk/apps.ts';
import { isCommand } from '../risk/label-model/is-command.ts';
import { targetOf } from './field-names.ts';
import type { Pointed } from './log.ts';
import { DRIFT, type Press } from './press.ts';
import type { Watch } from './watch.ts';

/** In points: a file's icon, with the gap above its name. */
const ICON = { width: 56, height: 56 };

export async function drawnAt(press: Press, watch: Watch): Promise<Partial<Pointed>> {
  const { point, under, owner, known, since } = press;
  const inPopup = under.kind === 'popup';
  const { row } = known;
  const snapshot = known.snapshots.get(owner.id);
  const whole = !inPopup && snapshot && snapshot.began >= since ? snapshot.drawn : undefined;
  const area = whole?.areas.find((each) => contains(each, point));
  const isRested = row && row.began >= since && distance(row.point, point) <= DRIFT;
  const shot = area ? whole!.shot : isRested ? row.shot : undefined;
  if (!shot || isTerminal({ window: owner })) return {};

  const lines = await watch.linesIn(shot, area ?? shot.area);
  const isUnderIcon = ({ box }: Element): boolean =>
    Math.abs(centre(box).x - point.x) <= ICON.width / 2 && box.y > point.y && box.y - point.y <= ICON.height;
  // A menu's label comes first in its row, and its shortcut after that.
  const [first] = lines
    .filter(({ box }) => inPopup && box.y - box.height / 2 <= point.y && point.y <= bottom(box) + box.height / 2)
    .toSorted((a, b) => a.box.x - b.box.x);
  const element =
    first ??
    lines.find(({ box }) => contains(grow(box, 3), point)) ??
    (kindOf(owner) === 'files' ? lines.find(isUnderIcon) : undefined);
  // A password stands beside or under its caption, and nothing here tells a field from a label.
  const isNear = ({ box }: Element): boolean =>
    !!element && box.y < bottom(element.box) && element.box.y - bottom(box) < 2 * box.height;
  if (!inPopup && lines.some((line) => isNear(line) && mayHoldSecret(line.text))) return {};
  const target = element && targetOf(lines, element);
  if (!target) return { element };
  // What a program draws among controls that its tree has is most often an entry of its list or sheet.
  const isEntry = !inPopup && ((area && snapshot!.elements.length > 0) || isCommand(target.text) === false);
  return { element, target: isEntry ? { ...target, picks: 'text' } : target };
}
