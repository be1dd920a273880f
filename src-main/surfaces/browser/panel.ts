// A headless browser draws no dialog, drop-down list or file chooser. We draw each as a page of our own, in a context
// that no site can reach, so that it is seen, read, judged and operated as any other window is.
import type { BrowserContext } from 'playwright-core';
import type { Rect } from '../../../src-shared/geometry.ts';
import type { RiskyArea, Window } from '../surface.ts';
import type { Choice } from './in-page.ts';
import { Tab } from './tab.ts';

export interface Question {
  title: string;
  text?: string;
  field?: { label: string; value: string; isAddress?: true };
  choices?: Choice[];
  /** The words on the button that says yes. */
  yes?: string;
  no?: string;
  /** What a yes would do. Only a click can then give it. */
  riskyArea?: Omit<RiskyArea, 'box'>;
  picksFile?: Window['picksFile'];
}

/** The field's text, or the index of a choice. Undefined is a no. */
export type Answer = string | number | undefined;

export interface Panel {
  tab: Tab;
  title: string;
  riskyArea?: RiskyArea;
  picksFile?: Window['picksFile'];
  answer: Promise<Answer>;
}

const YES: Rect = { x: 720, y: 200, width: 140, height: 40 };

const PAGE = `<style>
  body { margin: 0; background: #eceef1; font: 16px/1.4 system-ui, sans-serif }
  p, input, main, button { position: absolute; box-sizing: border-box; font: inherit }
  p, input, main { left: 420px; width: 440px; margin: 0; overflow: auto; overflow-wrap: anywhere; white-space: pre-wrap }
  p { bottom: 660px; max-height: 130px }
  input { top: 150px; padding: 6px }
  main { top: 20px; max-height: 760px; background: white }
  [role=option] { padding: 6px 12px }
  [aria-selected=true] { background: #d6e4ff }
  button { top: ${YES.y}px; width: ${YES.width}px; height: ${YES.height}px; left: ${YES.x}px }
  #no { left: ${YES.x - YES.width - 20}px }
  main + #no { left: 880px; top: 20px }
</style>`;

export async function openPanel(context: BrowserContext, question: Question): Promise<Panel> {
  const page = await context.newPage();
  await page.setContent(PAGE);
  const drawn = await page.evaluateHandle(draw, question);
  const answer = drawn.evaluate(({ answered }) => answered).catch(() => undefined);
  const { title, riskyArea, picksFile } = question;
  return { tab: await Tab.of(page), title, riskyArea: riskyArea && { ...riskyArea, box: YES }, picksFile, answer };
}

/** Runs in the panel's page. A site's words go in as text only. */
function draw({ text, field, choices, yes, no, riskyArea }: Question): { answered: Promise<Answer> } {
  const add = <Name extends keyof HTMLElementTagNameMap>(name: Name, given: object, parent: Element = document.body) =>
    parent.appendChild(Object.assign(document.createElement(name), given));

  const answered = new Promise<Answer>((answer) => {
    if (text) add('p', { textContent: text });
    const type = field?.isAddress ? 'search' : 'text';
    const input = field && add('input', { type, ariaLabel: field.label, value: field.value });
    const list = choices && add('main', {});
    for (const [index, { label, selected, disabled }] of (choices ?? []).entries()) {
      const option = { role: 'option', textContent: label, ariaSelected: `${selected}`, onclick: () => answer(index) };
      if (!disabled) add('div', option, list);
    }
    if (no) add('button', { id: 'no', textContent: no, onclick: () => answer(undefined) });
    const agree = (): void => answer(input?.value ?? '');
    const button = yes ? add('button', { textContent: yes, onclick: agree }) : undefined;

    addEventListener('keydown', (event) => {
      if (event.key === 'Escape') answer(undefined);
      else if (riskyArea) event.preventDefault();
      else if (event.key === 'Enter' && event.target === input) agree();
    });
    addEventListener('keyup', (event) => riskyArea && event.preventDefault());
    if (!riskyArea) (input ?? button)?.focus();
    input?.select();
  });
  return { answered };
}
