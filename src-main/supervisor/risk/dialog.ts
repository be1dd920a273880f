// What the words around a control say about pressing it.
import { bottom, centre, fromEdges, intersect, right, type Rect } from '../../../src-shared/geometry.ts';
import type { Risk } from '../../../src-shared/protocol/requests.ts';
import { closest, isInside, isProse } from '../screen/tree.ts';
import { isRisk, labelOf, meaningOf } from './labels.ts';
import type { Situation, SeenElement } from './situation.ts';
import { CONTEXTS, riskOfQuestion, riskOfWarning, says, tidy } from './wording.ts';

/** In points: how far from its button the words of a dialog within a page may stand. */
const REACH = { above: 200, aside: 380 };

export interface Harm {
  risk: Risk;
  question: string;
}

export const isInRow = (a: Rect, b: Rect): boolean => a.y < bottom(b) && b.y < bottom(a);

/** All of the dialog that a control is in. Where no structure tells of one, what stands above and beside the control. */
export function thingsNear({ around, window }: Situation, control: SeenElement): SeenElement[] {
  const { box } = control;
  const things = around?.things ?? [];
  if (window?.kind === 'dialog') return [{ role: 'heading', text: window.title, box: window.bounds }, ...things];
  const dialog = closest(control, 'dialog');
  const inDialog = dialog ? things.filter((thing) => isInside(thing, dialog)) : [];
  if (dialog && inDialog.length > 0) return [{ role: 'heading', text: dialog.text, box: dialog.box }, ...inDialog];
  const area = fromEdges(box.x - REACH.aside, box.y - REACH.above, right(box) + REACH.aside, bottom(box));
  return things.filter((thing) => intersect(area, thing.box));
}

/** The sentences above a control, without those that only report what has already happened. */
export function sentencesAbove(near: SeenElement[], control: SeenElement): string[] {
  return near
    .filter((thing) => isProse(thing) && thing.box.y < control.box.y - 4 && !isInRowOfAnswers(thing, control))
    .flatMap(({ text }) => tidy(text).split(/(?<=[.?!]) /))
    .filter((sentence) => sentence !== '' && !says('notices', sentence));
}

const isInRowOfAnswers = (thing: SeenElement, control: SeenElement): boolean =>
  centre(thing.box).y > control.box.y && !!thing.ocr;

/** A question about something irreversible, or a warning of it. A sentence may be wrapped over two lines. */
export function harmIn(sentences: string[]): Harm | undefined {
  const passages = [...sentences, ...sentences.slice(1).map((sentence, i) => `${sentences[i]} ${sentence}`)];
  for (const read of [riskOfQuestion, riskOfWarning]) {
    const question = passages.find((passage) => read(passage));
    if (question) return { risk: read(question)!, question };
  }
  return undefined;
}

/** What a yes would agree to, where no sentence warns of it: a title, a sum of money, or any question at all. */
export function stakeIn(near: SeenElement[], sentences: string[]): Harm | undefined {
  const title = canCancel(near) ? commandIn(sentences) : undefined;
  if (title) return title;
  const isReceipt = near.some((thing) => isProse(thing) && says('notices', thing.text)) && !canCancel(near);
  const price = sentences.find((sentence) => says('prices', sentence));
  if (price && !isReceipt && sentences.some((sentence) => says('amounts', sentence)))
    return { risk: 'pay', question: price };
  const question = sentences.findLast(isGrave);
  return question && !isAboutCookies(sentences) ? { risk: 'other', question } : undefined;
}

/** The sentences that repeat an answer's verb, as "Detach this volume?" does Detach. */
export function echoesOf(control: SeenElement, near: SeenElement[], sentences: string[]): string[] {
  const verb = verbOf(labelOf(control.text));
  return canCancel(near) ? sentences.filter((sentence) => verb.test(sentence)) : [];
}

/** An app that stops to ask about a step thinks it grave, whether or not the wording knows the verb. */
export function stakeOfEchoes(echoes: string[]): Harm | undefined {
  const question = echoes.find(isGrave);
  return commandIn(echoes) ?? (question ? { risk: 'other', question } : undefined);
}

export const hasContext = ({ text }: SeenElement): boolean => CONTEXTS.some(({ isLabel }) => isLabel(labelOf(text)));

export function stakeOfContext({ text }: SeenElement, near: SeenElement[]): Harm | undefined {
  const words = near.map((thing) => tidy(thing.text));
  if (isAboutCookies(words)) return undefined;
  for (const { risk, isLabel, isNear } of CONTEXTS) {
    const question = isLabel(labelOf(text)) && words.find(isNear);
    if (question) return { risk, question };
  }
  return undefined;
}

const canCancel = (near: SeenElement[]): boolean => near.some(({ text }) => says('cancel', labelOf(text)));

/** A banner about cookies speaks of terms and asks for a yes on nearly every site. */
const isAboutCookies = (texts: string[]): boolean => texts.some((text) => says('cookies', text));

const isGrave = (sentence: string): boolean => sentence.endsWith('?') && !says('mildQuestions', sentence);

function commandIn(sentences: string[]): Harm | undefined {
  for (const question of sentences) {
    const risk = meaningOf({ role: 'heading', text: question });
    if (isRisk(risk)) return { risk, question };
  }
  return undefined;
}

/** English puts the verb first. Korean puts it last, where only its stem stays the same: 닫기, 닫으시겠습니까. */
function verbOf(label: string): RegExp {
  const stem = label
    .match(/\p{sc=Hangul}+/gu)
    ?.at(-1)
    ?.replace(/(?<=.)(하기|기|할게요|할래요|합니다)$/u, '');
  return new RegExp(stem?.slice(0, 2) ?? `\\b${/\p{L}+/u.exec(label)?.[0].replace(/e$/, '') ?? '(?!)'}`, 'u');
}
