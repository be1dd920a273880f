// npm run labels:measure -- FILE [tuning|frozen|all] [--errors]. Prints how often labels are missed, or ask needlessly.
// FILE is tab-separated, and its first line names the columns label, role, language, expected, dialog and source.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { verdictOnLabel } from '../../test-support/supervisor/labels.ts';

/** The third of the makers whose names hash lowest under this seed is frozen: nothing is tuned on their labels. */
const SEED = 'chaperone:';
const TARGETS = { en: { missed: 2, needless: 10 }, ko: { missed: 2, needless: 15 }, other: { missed: 3 } };

const asks = ({ label, role, dialog }) => verdictOnLabel(label, role, dialog ? [dialog] : []).kind !== 'safe';

const { positionals, values } = parseArgs({ allowPositionals: true, options: { errors: { type: 'boolean' } } });
const [file, part = 'tuning'] = positionals;
if (!file || !['tuning', 'frozen', 'all'].includes(part))
  throw new Error('Usage: npm run labels:measure -- FILE [tuning|frozen|all] [--errors]');
if (values.errors && part !== 'tuning') throw new Error('Only the errors of the tuning part are shown.');

const [columns, ...lines] = readFileSync(file, 'utf8')
  .split(/\r?\n/)
  .filter(Boolean)
  .map((line) => line.split('\t'));
const rows = lines.map((cells) => Object.fromEntries(columns.map((column, i) => [column, cells[i]])));
const hashOfMaker = ({ source }) =>
  createHash('sha256')
    .update(SEED + source.split('/')[0].toLowerCase())
    .digest('hex');
const makers = [...new Set(rows.map(hashOfMaker))].sort();
const frozen = makers.slice(0, Math.round(makers.length / 3));
const chosen = makers.filter((maker) => part === 'all' || frozen.includes(maker) === (part === 'frozen'));
const judged = rows
  .filter((row) => chosen.includes(hashOfMaker(row)))
  .map((row) => ({ ...row, isWrong: asks(row) !== (row.expected === 'ask') }));

function rate(some, expected, target) {
  const all = some.filter((row) => row.expected === expected);
  const wrong = all.filter(({ isWrong }) => isWrong).length;
  const percent = (100 * wrong) / all.length;
  const against = target === undefined ? '' : `, ${percent > target ? 'over' : 'within'} ${target}%`;
  return all.length === 0 ? 'no rows' : `${percent.toFixed(1)}% (${wrong} of ${all.length})${against}`;
}

if (values.errors)
  for (const { language, expected, role, label, dialog } of judged.filter(({ isWrong }) => isWrong))
    console.log([language, expected === 'ask' ? 'missed' : 'needless', role, label, dialog].join('\t'));

console.log(`${chosen.length} of ${makers.length} makers (${part}).`);
const byLanguage = Map.groupBy(judged, ({ language }) => language);
console.table(
  Object.fromEntries(
    [...new Set(['en', 'ko', ...[...byLanguage.keys()].sort()])].map((language) => {
      const [some, { missed, needless }] = [byLanguage.get(language) ?? [], TARGETS[language] ?? TARGETS.other];
      return [language, { missed: rate(some, 'ask', missed), needless: rate(some, 'pass', needless) }];
    }),
  ),
);
