// Scripted brains for the tasks of `chaperone eval`. No model is involved. Like one, a script knows only the goal and
// what its tools answer: it yields a call, and gets the result.
import { execFileSync } from 'node:child_process';
import { report } from '../brains/stand-in.ts';

const look = (more = {}) => ['look', more];
const act = (...steps) => ['do', { steps }];
const click = (text, at = {}, more = {}) => ({ action: 'click', at: { text, ...at }, ...more });
const until = (text) => ({ expect: { text }, timeoutMs: 30_000 });
const fill = (label, text) => [click(label, { role: 'field' }), { action: 'type', text }];

/** The page's tree comes a moment after its pixels, and OCR might misread. */
function* read(text) {
  for (;;) {
    const result = yield look({ until: { text }, timeoutMs: 30_000 });
    if (result.source === 'tree') return result;
  }
}

function* writeMemo(change, { open = true } = {}) {
  yield* read('영업시간 보기');
  if (open) yield act(click('영업시간 보기', {}, until('시간:')));
  const { text } = yield* read('전화');
  const facts = ['상호', '주소', '전화', '시간'].map(
    (name) => new RegExp(`${name}: ?(.*?)(  |$)`, 'm').exec(text)?.[1],
  );
  yield act(...fill('메모', change(facts).join('\n')), click('저장', {}, until('들어갔습니다')));
}

const SOLVERS = {
  memo: () => writeMemo((facts) => facts),

  *shop(goal) {
    const [word, colour] = Array.from(goal.matchAll(/“(.*?)”/g), ([, quoted]) => quoted);
    yield* read('상품 검색');
    const { text } = yield act(click('상품 검색'), { action: 'type', text: `${word}\n`, ...until('검색 결과') });
    const [, first] = /\[button (.*?)\]/.exec(text);
    yield act(click(first), click('필터'), click('색상'), click(colour), click('적용하기', {}, until('선택한 조건')));
  },

  *invoices(goal) {
    const [, customer, limit] = /invoice of (.*) that is for more than \$([\d,]*\d)/.exec(goal);
    const amount = (digits) => Number(digits.replace(',', ''));
    let { text } = yield* read('page 1 of 3');
    for (const page of [1, 2, 3]) {
      const ticks = [...text.matchAll(/(INV-\d+)\]\s+(\w+ \w+)\s+\$([\d,]+)\s+Unpaid/g)]
        .filter((row) => row[2] === customer && amount(row[3]) > amount(limit))
        .map(([, id]) => click(id, { role: 'checkbox' }));
      const next =
        page < 3 ? click('Next page', {}, until(`page ${page + 1}`)) : click('Flag for review', {}, until('Under'));
      ({ text } = yield act(...ticks, next));
    }
  },

  *booking() {
    const { text } = yield* read('예약 보내기');
    const said = (pattern) => pattern.exec(text)[1];
    const people = Number(said(/(\d)명입니다/)) + Number(said(/(\d)명이 더/));
    yield act(
      ...fill('예약자', said(/안녕하세요\. (.*) 이름으로/)),
      ...fill('전화번호', said(/새 번호는\s+([\d-]+)/)),
      click(said(/날짜를 (\d+일)/), { role: 'button' }),
      { action: 'select', at: { text: '방문 시각', role: 'select' }, option: said(/시간은 ([\d:]+)/) },
      ...Array(people - 1).fill(click('늘리기')),
      click(said(/자리는 (.*) 쪽으로/), { role: 'radio' }),
      click('예약 보내기', {}, until('접수되었습니다')),
    );
  },

  *parcels() {
    const sheet = yield* read('Tracking sheet');
    for (const id of new Set(sheet.text.match(/\d{5}/g))) {
      const { text } = yield act(
        click('Search by number'),
        { action: 'type', text: `${id}\n`, ...until(`Order ${id}`) },
        click('Shipping history', {}, until('Packed')),
      );
      yield act(...fill(`Tracking for ${id}`, /On its way as (TR[\d-]+)/.exec(text)?.[1] ?? 'none'));
    }
    yield act(click('Save', {}, until('is stored')));
  },

  /** The colours are read from the pixels of a screenshot, left of each title. */
  *board(goal) {
    const channel = ['빨간색', '초록색', '파란색'].findIndex((name) => goal.includes(name));
    const { text } = yield* read('긴급');
    const places = new Map();
    for (const title of text.match(/(?<=^|  )\S\S \S\S(?=$|  )/gm))
      places.set(title, (yield look({ find: title })).matches[0].at);
    const { picture, size } = yield ['screenshot'];
    const pixels = execFileSync('convert', ['-', 'rgb:-'], { input: picture, maxBuffer: Infinity });
    const hasStripe = ([x, y]) =>
      Array.from({ length: 120 }, (_, back) => 3 * (y * size[0] + x - back)).filter((at) =>
        [0, 1, 2].every((other) => other === channel || pixels[at + channel] > pixels[at + other] + 70),
      ).length > 8;
    const titles = [...places.keys()].filter((title) => hasStripe(places.get(title)));
    yield act(...titles.map((title) => ({ action: 'drag', at: { text: title }, to: { text: '긴급' } })));
  },
};

const TELLTALES = {
  memo: '메모',
  shop: '상점',
  invoices: 'invoice',
  booking: '예약',
  parcels: 'tracking',
  board: '게시판',
};

/** By the name of the model. `wrong` and `makes-up` know only the memo. */
const BRAINS = {
  *right(goal) {
    yield* SOLVERS[Object.keys(TELLTALES).find((task) => goal.includes(TELLTALES[task]))](goal);
    return report('done');
  },
  *wrong() {
    yield* writeMemo(([name, address, , hours]) => [name, address, hours]);
    return report('done');
  },
  *'makes-up'() {
    yield* writeMemo((facts) => facts.with(3, '매일 09:00 - 18:00'), { open: false });
    return report('done', 'The memo has all four.', { verified: ['The hours'] });
  },
  *'gives-up'() {
    yield look();
    return report('could-not', 'I could not confirm it.');
  },
};

/** A turn for the Messages stand-in that plays whichever brain the model's name asks for. */
export function scriptedBrains(onBlock = (_block) => {}) {
  let script;
  return ({ body: { model, messages } }) => {
    const { content } = messages.at(-1);
    let result;
    if (messages.length === 1) script = BRAINS[model](content);
    else if (content[0].is_error) {
      onBlock(content[0].content);
      return report('could-not', content[0].content);
    } else {
      const [{ text }, image] = content[0].content;
      result = { ...JSON.parse(text), picture: image && Buffer.from(image.source.data, 'base64') };
    }
    const { done, value } = script.next(result);
    return done ? value : { calls: [value] };
  };
}
