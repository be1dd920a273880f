// Chaperone beside two peers. `npm run bench [-- [PART...] [--rounds N] [--work NAME] [--think MS] [--alone]]`.
import { parseArgs } from 'node:util';
import { raceBehind } from './background.ts';
import { afterTask, starts } from './life.ts';
import { raceTesseract } from './ocr.ts';
import { race, WORKS, type Heat, type Times } from './race.ts';

const FULL_HD = { width: 1920, height: 1080 };
const CUA: Heat['peers'] = ['cua-driver'];
/** A target is the most that our time may be, as a part of cua-driver's. */
const HEATS: Record<string, Heat & { targets?: Record<string, number> }> = {
  dense: {
    screen: FULL_HD,
    unseen: true,
    peers: CUA,
    targets: { picture: 0.12, clicks: 0.55, ascii: 0.12, korean: 0.35 },
  },
  tree: { screen: FULL_HD, unseen: true, tree: true, peers: CUA, targets: { clicks: 0.7 } },
  seen: { screen: FULL_HD, peers: ['cua-driver', 'computer-use-mcp'] },
  '4k': { screen: { width: 3840, height: 2160 }, scale: 2, peers: CUA },
};
/** Ten times the text may take this many times as long. */
const TARGET_LONG = 11;
const TARGET_BEHIND = 0.33;
const PARTS = [...Object.keys(HEATS), 'long', 'background', 'ocr', 'start', 'idle'];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    rounds: { type: 'string', default: '9' },
    work: { type: 'string', multiple: true, default: [...WORKS] },
    think: { type: 'string', default: '1000' },
    alone: { type: 'boolean' },
  },
});
const rounds = Number(values.rounds);
const isKnown = positionals.every((part) => PARTS.includes(part)) && values.work.every((work) => WORKS.includes(work));
if (!isKnown || !(rounds >= 1)) {
  console.error(`The parts are ${PARTS.join(', ')}. The works are ${WORKS.join(', ')}. There is at least one round.`);
  process.exit(2);
}

for (const part of positionals.length > 0 ? positionals : PARTS) {
  console.log(`\n${part}`);
  if (part === 'start') console.log(await starts(rounds));
  else if (part === 'idle') console.log(await afterTask());
  else if (part === 'long') await tenTimesTheText();
  else if (part === 'ocr') await raceTesseract(rounds);
  else if (part === 'background') report(await raceBehind(rounds, values.alone), () => TARGET_BEHIND);
  else {
    const heat = { ...HEATS[part], thinkingMs: Number(values.think), ...(values.alone && { peers: [] }) };
    report(await race(heat, rounds, values.work), (work) => heat.targets?.[work]);
  }
}

function report(times: Times, targetOf: (work: string) => number | undefined) {
  const rows = Object.entries(times).map(([work, tools]) => {
    const cells = Object.entries(tools).map(([name, { ms, exact }]) => [name, `${ms} ms, exact ${exact}/${rounds}`]);
    const { Chaperone: ours, 'cua-driver': peer } = tools;
    if (ours.exact < rounds) process.exitCode = 1;
    const ratio = peer && Number((ours.ms / peer.ms).toFixed(2));
    const target = ratio && targetOf(work);
    if (target && ratio > target) process.exitCode = 1;
    return [work, { ...Object.fromEntries(cells), ...(ratio && { ratio }), ...(target && { target }) }];
  });
  console.table(Object.fromEntries(rows));
}

async function tenTimesTheText() {
  const works = values.work.filter((work) => work === 'ascii' || work === 'korean');
  const once = await race({ screen: FULL_HD, unseen: true }, rounds, works);
  const tenfold = await race({ screen: FULL_HD, unseen: true, times: 10 }, rounds, works);
  for (const work of works) {
    const [short, long] = [once[work].Chaperone, tenfold[work].Chaperone];
    const ratio = Number((long.ms / short.ms).toFixed(1));
    console.log(
      `${work}: ${short.ms} ms once, ${long.ms} ms for ten times, exact ${long.exact}/${rounds}, ratio ${ratio}, target ${TARGET_LONG}`,
    );
    if (long.exact < rounds || ratio > TARGET_LONG) process.exitCode = 1;
  }
}
