// What the words around a control say about pressing it.
import {
  bottom,
  centre,
  contains,
  fromEdges,
  intersect,
  right,
  union,
  type Rect,
} from '../../../src-shared/geometry.ts';
import { closest, isInside, isProse } from '../screen/tree.ts';
import { readLabel } from './label-model/read-label.ts';
import { isRisk, labelOf, meaningOf } from './labels.ts';
import type { Situation, SeenElement } from './situation.ts';
import { risky, type Verdict } from './verdict.ts';
import { CONTEXTS, riskOfQuestion, riskOfWarning, says, tidy } from './wording.ts';

/** In points: how far from its button the words of a dialog within a page may stand. */
const REACH = { above: 200, aside: 380 };
/** In points: how near to its answers a question stands, where nothing else shows a dialog. */
const LINE_ABOVE = 48;
/** In points: how far from its button the caption of a sheet may stand. */
const SHEET = { above: 420, aside: 60 };
/** In words. A shorter text is a caption or a title, and a longer one a sentence. */
const CAPTION = 4;
const INPUTS = ['field', 'select', 'slider', 'radio', 'cell', 'option', 'tab'];

export const isInRow = (a: Rect, b: Rect): boolean => a.y < bottom(b) && b.y < bottom(a);

export const liesInDialog = ({ window }: Situation, control: SeenElement): boolean =>
  window?.kind === 'dialog' || !!closest(control, 'dialog');

/** All of the dialog that a control is in. Where no structure tells of one, what stands above and beside the control. */
export function elementsNear({ surroundings, window }: Situation, control: SeenElement): SeenElement[] {
  const { box } = control;
  const elements = surroundings?.elements ?? [];
  if (window?.kind === 'dialog') return [{ role: 'heading', text: window.title, box: window.bounds }, ...elements];
  const dialog = closest(control, 'dialog');
  const inDialog = dialog ? elements.filter((element) => isInside(element, dialog)) : [];
  if (dialog && inDialog.length > 0) return [{ role: 'heading', text: dialog.text, box: dialog.box }, ...inDialog];
  const area = reachOf(box);
  return elements.filter((element) => intersect(area, element.box));
}

/** Where the words may stand that bear on a control outside any dialog. */
export const reachOf = (box: Rect): Rect =>
  fromEdges(box.x - REACH.aside, box.y - REACH.above, right(box) + REACH.aside, bottom(box));

/** The sentences above a control, without those that only report what has already happened. */
export function sentencesAbove(near: SeenElement[], control: SeenElement): string[] {
  return near
    .filter((element) => isProse(element) && element.box.y < control.box.y - 4 && !isInRowOfAnswers(element, control))
    .flatMap(({ text }) => tidy(text).split(/(?<=[.?!]) /))
    .filter((sentence) => sentence !== '' && !says('notices', sentence));
}

const isInRowOfAnswers = (element: SeenElement, control: SeenElement): boolean =>
  centre(element.box).y > control.box.y && !!element.ocr;

/** A sentence may be wrapped over two lines, so each is also given with the next. */
export const passagesOf = (sentences: string[]): string[] => [
  ...sentences,
  ...sentences.slice(1).map((sentence, i) => `${sentences[i]} ${sentence}`),
];

/** A question about something irreversible, or a warning of it. */
export function harmIn(sentences: string[]): Verdict | undefined {
  const passages = passagesOf(sentences);
  for (const read of [riskOfQuestion, riskOfWarning]) {
    const question = passages.find((passage) => read(passage));
    if (question) return risky(read(question)!, 'surroundings', question);
  }
  return undefined;
}

/** What a yes would agree to, where no sentence warns of it: a title, a sum of money, or any question at all. */
export function harmOfYes(near: SeenElement[], sentences: string[]): Verdict | undefined {
  const title = canCancel(near) ? commandIn(sentences) : undefined;
  if (title) return title;
  const isReceipt = near.some((element) => isProse(element) && says('notices', element.text)) && !canCancel(near);
  const price = sentences.find((sentence) => says('prices', sentence));
  if (price && !isReceipt && sentences.some((sentence) => says('amounts', sentence)))
    return risky('pay', 'surroundings', price);
  const question = sentences.findLast(isGrave);
  return question && !isAboutCookies(sentences) ? risky('other', 'surroundings', question) : undefined;
}

/** The sentences that repeat an answer's verb, as "Detach this volume?" does Detach. */
export function echoesOf(control: SeenElement, near: SeenElement[], sentences: string[]): string[] {
  const verb = verbOf(labelOf(control.text));
  return canCancel(near) ? sentences.filter((sentence) => verb.test(sentence)) : [];
}

/** An app that stops to ask about a step thinks it grave, whether or not the wording knows the verb. */
export function harmOfEchoes(echoes: string[]): Verdict | undefined {
  const question = echoes.find(isGrave);
  return commandIn(echoes) ?? (question ? risky('other', 'surroundings', question) : undefined);
}

export const hasContext = ({ text }: SeenElement): boolean => CONTEXTS.some(({ isLabel }) => isLabel(labelOf(text)));

export function harmOfContext({ text }: SeenElement, near: SeenElement[]): Verdict | undefined {
  const words = near.map((element) => tidy(element.text));
  if (isAboutCookies(words)) return undefined;
  for (const { risk, isLabel, isNear } of CONTEXTS) {
    const question = isLabel(labelOf(text)) && words.find(isNear);
    if (question) return risky(risk, 'surroundings', question);
  }
  return undefined;
}

/**
 * Where no structure tells of a dialog, a Cancel in the control's row does, or a question just above a row of two. In a
 * language that we do not read, any sentence may be that question.
 */
export function isAnswer(situation: Situation, control: SeenElement, near: SeenElement[]): boolean {
  if (control.role === 'menuitem') return false;
  if (liesInDialog(situation, control)) return true;
  const row = othersInRow(control, near);
  const rowBox = [control, ...row.filter(({ box }) => gapBetween(box, control.box) < LINE_ABOVE)]
    .map(({ box }) => box)
    .reduce(union);
  const justAbove = near.filter(({ box }) =>
    intersect(box, { ...rowBox, y: rowBox.y - LINE_ABOVE, height: LINE_ABOVE }),
  );
  const mayAsk = (sentence: string): boolean =>
    isQuestion(sentence) || (isSentence(sentence) && isForeign(sentence) && isForeign(control.text));
  return canCancel(row) || (row.length > 0 && sentencesAbove(justAbove, control).some(mayAsk));
}

/** What a dialog asks, unless that is about something harmless. A message with a Cancel asks without a question mark. */
export function openQuestionIn(control: SeenElement, near: SeenElement[], sentences: string[]): string | undefined {
  if (isAboutCookies(sentences)) return undefined;
  if (sentences.some(isQuestion)) return sentences.findLast(isGrave);
  const isMessage = canCancel(near) && !near.some(({ role }) => INPUTS.includes(role));
  if (!isMessage || namesHarmlessMatter(near, sentences)) return undefined;
  return sentences.findLast(isSentence) ?? echoesOf(control, near, sentences).find((echo) => says('weighty', echo));
}

export function namesHarmlessMatter(near: SeenElement[], sentences: string[]): boolean {
  if (isAboutCookies(sentences)) return true;
  if (sentences.some((sentence) => sentence.endsWith('.') && says('weighty', sentence))) return false;
  // A caption stands above. A Filter button beside an Apply says nothing about it.
  return sentences.some(isQuestion)
    ? !sentences.some(isGrave)
    : sentences.some((text) => isMildCaption({ role: 'text', text }));
}

/** A sheet of filters is taller than a message, and has its caption straight above its button. */
export function endsMildSheet({ surroundings }: Situation, { box }: SeenElement, near: SeenElement[]): boolean {
  const column = fromEdges(box.x - SHEET.aside, box.y - SHEET.above, right(box) + SHEET.aside, box.y);
  const offersHarm = near.some(({ role, text }) => role === 'select' || isRisk(meaningOf({ role, text })));
  return !offersHarm && surroundings!.elements.some((other) => intersect(column, other.box) && isMildCaption(other));
}

const isMildCaption = ({ role, text }: Pick<SeenElement, 'role' | 'text'>): boolean =>
  role !== 'link' && !isSentence(text) && says('mildMatters', text) && !says('weighty', text) && !isForeign(text);

/** A report of what has happened, or a message that we can read with one answer and nothing to fill in. */
export function isNotice(situation: Situation, control: SeenElement, near: SeenElement[]): boolean {
  if (near.some(({ role }) => INPUTS.includes(role))) return false;
  const prose = near.filter((other) => isProse(other) && other.box.y < control.box.y);
  if (prose.some(({ text }) => says('notices', text)) && !sentencesAbove(near, control).some(isSentence)) return true;
  const isRead = prose.some(({ text }) => isSentence(text) && readLabel(text).isReadable);
  return isRead && othersInRow(control, near).length === 0 && !canCancel(near) && isAnswer(situation, control, near);
}

/**
 * A dialog that offers no way to refuse asks nothing, whatever question marks it holds. Its window can still be closed, so a
 * warning counts, except in a tip, which may speak of any deed.
 */
export function onlyTells(situation: Situation, control: SeenElement, near: SeenElement[]): boolean {
  if (!liesInDialog(situation, control) || !says('acknowledgements', labelOf(control.text))) return false;
  // A button with no name may be the cross that closes the dialog.
  const mayChoose = near.some(({ role, text }) => INPUTS.includes(role) || (role === 'button' && text === ''));
  if (mayChoose || canCancel(near)) return false;
  const isAside = ({ role, text }: SeenElement): boolean =>
    says('asides', labelOf(text)) || says('acknowledgements', labelOf(text)) || (role === 'checkbox' && isMild(text));
  if (!othersInRow(control, near).every(isAside)) return false;

  const sentences = sentencesAbove(near, control);
  if (sentences.some((sentence) => says('tips', sentence))) return true;
  // A tip may hold a button that shows its subject. Elsewhere such a button may be the way out.
  if (!near.filter(({ role }) => role === 'button' || role === 'checkbox').every(isAside)) return false;
  const mayMatter = (sentence: string): boolean =>
    isForeign(sentence) || (['weighty', 'prices', 'sensitive'] as const).some((list) => says(list, sentence));
  return sentences.some(isQuestion) && !sentences.some(mayMatter) && !harmIn(sentences) && !commandIn(sentences);
}

/** "View log" and "Download template" leave a dialog's question open, unless it asks about that very deed. */
export function onlyShows(
  situation: Situation,
  control: SeenElement,
  near: SeenElement[],
  sentences: string[],
): boolean {
  const verb = verbOf(labelOf(control.text));
  const isAbout = sentences.some((sentence) => verb.test(sentence) || says('unsaved', sentence));
  return liesInDialog(situation, control) && canCancel(near) && !isAbout && says('showings', labelOf(control.text));
}

const isMild = (text: string): boolean => readLabel(text).verdict === 'harmless' && !says('sensitive', text);

const othersInRow = (control: SeenElement, near: SeenElement[]): SeenElement[] =>
  near.filter(
    ({ role, text, box }) =>
      role !== 'heading' && text !== '' && isInRow(box, control.box) && !contains(control.box, centre(box)),
  );

export const gapBetween = (a: Rect, b: Rect): number => Math.max(a.x - right(b), b.x - right(a));

const isQuestion = (sentence: string): boolean => sentence.endsWith('?');

const isSentence = (text: string): boolean => text.split(' ').length > CAPTION || /\p{L}{2}[.。]$/u.test(text);

/** A name in quotation marks, or that of a file or a site, may be in any language. */
const isForeign = (text: string): boolean =>
  /\p{L}/u.test(text) && !readLabel(text.replaceAll(/["“][^"”]*["”]|\S+\.\w+/g, '')).isReadable;

const canCancel = (near: SeenElement[]): boolean => near.some(({ text }) => says('cancel', labelOf(text)));

/** A banner about cookies speaks of terms and asks for a yes on nearly every site. */
const isAboutCookies = (texts: string[]): boolean => texts.some((text) => says('cookies', text));

const isGrave = (sentence: string): boolean =>
  isQuestion(sentence) && (!says('mildQuestions', sentence) || says('weighty', sentence) || isForeign(sentence));

function commandIn(sentences: string[]): Verdict | undefined {
  for (const question of sentences) {
    const risk = meaningOf({ role: 'heading', text: question });
    if (isRisk(risk)) return risky(risk, 'surroundings', question);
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
