// What Confirm all compares of a step or of a page's write, from one row to the next.
import { unescape } from 'node:querystring';
import type { Outcome } from '../../../src-shared/events.ts';
import type { Step } from '../../../src-shared/protocol/requests.ts';
import type { Element } from '../../surfaces/reader.ts';
import type { Effect } from '../risk/effect.ts';
import type { WindowText } from '../screen/text.ts';
import { closest } from '../screen/tree.ts';
import type { Likeness } from './confirm-all.ts';
import type { Judged } from './own-dialog.ts';
import { ADDRESS, type RowTexts } from './same-values.ts';

const MONEY = /\p{Sc} ?\d[\d.,]*|\d[\d.,]* ?(?:\p{Sc}|원|[A-Z]{3}\b)|\b[A-Z]{3} ?\d[\d.,]*/gu;
/** A title's mark of unsaved changes, and its count of unread things. */
const PASSING = /^[*•]|\*(?= |$)|\(\d+\)/g;

/** `reading` is the window's, by a page or a tree. Undefined where too little is known to tell one row's step from another. */
export function likenessOfStep(
  { effect, control, step }: Judged & { step: Step },
  reading: WindowText | undefined,
): Likeness | undefined {
  const { risk, window, label, point, outcome, file, scene, textBox, text } = effect;
  const mayPay = [risk, step.risk, control?.submits].includes('pay');
  if (mayPay && !reading) return undefined;
  const address = URL.parse(reading?.url ?? '');
  const elements = (reading?.elements ?? []).filter(
    (each) => reading?.source === 'page' || !address || closest(each, 'document'),
  );
  const spot = !label && point && window && [point.x - window.bounds.x, point.y - window.bounds.y];
  const pixels = scene ?? (textBox && text);
  return {
    kind: [
      risk,
      window?.app,
      window?.kind,
      ...originOf(address),
      control?.role,
      effect.inMenu,
      spot,
      file?.app,
      file?.why,
      ...kindOf(outcome),
      pixels === undefined,
    ],
    texts: {
      operation: effect.operation,
      title: window?.title.replaceAll(PASSING, ''),
      ...partsOf(address, 'page'),
      label,
      question: effect.question,
      typed: effect.typed,
      text: pixels === undefined ? text : undefined,
      // A price that the page has worked out is in no field.
      prices: mayPay ? elements.flatMap((each) => each.text.match(MONEY) ?? []).join(' ') : undefined,
      ...textsOf(outcome ?? (text === undefined && !file ? { fields: fieldsIn(elements) } : {})),
    },
    pixels,
    name: { place: address?.host || (window?.app ?? ''), control: label },
  };
}

/** `url` is the request's own, since an outcome leaves out whatever looks like a token. `cause` is the step before it. */
export function likenessOfWrite(risk: Effect['risk'], url: URL, outcome: Outcome, cause: Effect | undefined): Likeness {
  const page = URL.parse(cause?.window?.url ?? '');
  return {
    kind: ['write', risk, ...originOf(url), ...originOf(page), outcome.destination?.split(' ')[0], ...kindOf(outcome)],
    texts: { label: cause?.label, ...partsOf(url, 'request'), ...partsOf(page, 'page'), ...textsOf(outcome) },
    name: { place: url.host, control: outcome.destination },
  };
}

const originOf = (address: URL | null): unknown[] => [address?.protocol, address?.username, address?.host];

/** The path, the query and the fragment, cut at their separators and then decoded, so that no value can pass for one. */
function partsOf(address: URL | null, of: 'page' | 'request'): RowTexts['texts'] {
  const { pathname = '', search = '', hash = '' } = address ?? {};
  const parts = (pathname + (search + hash).replaceAll('+', ' ')).split(/(?=[/?&#=])/);
  return Object.fromEntries(parts.map((part, nth) => [`${ADDRESS} ${of} ${nth} ${part[0]}`, unescape(part)]));
}

const kindOf = ({ itemCount, isPartial, isPasted }: Outcome = {}): unknown[] => [itemCount, isPartial, isPasted];

/** Where a step says nothing of what it sends, whatever the window's fields hold may go with it. */
const fieldsIn = (elements: Element[]): Outcome['fields'] =>
  elements
    .filter(({ role, search, checked }) => (['field', 'select'].includes(role) && !search) || checked)
    .map(({ text, value, checked }) => ({ label: text, value: checked ? 'checked' : value }));

function textsOf({ destination, fields = [], items = [] }: Outcome): RowTexts['texts'] {
  const byLabel = [...Map.groupBy(fields, ({ label }) => label)].flatMap(([label, alike]) =>
    // A password has no value here, and must still not come or go unnoticed.
    alike.map(({ value = '\0' }, nth) => [`field ${nth} ${label}`, value]),
  );
  return { destination, ...Object.fromEntries([...byLabel, ...items.map((item, nth) => [`item ${nth}`, item])]) };
}
