import type { Reader } from '../reader.ts';
import { readerOfAnswers } from '../readers/page/page-reader.ts';
import type { Window } from '../surface.ts';
import { PageDocument } from './document.ts';
import { askThroughFrames } from './frames.ts';
import type { Tab } from './tab.ts';

/** Reads tabs with the page script. Our dialogs are pages too. */
export function tabReader(tabOf: (window: Window) => Promise<Tab | undefined>): Reader {
  const reader = readerOfAnswers(async (window, question, signal) => {
    const tab = await tabOf(window);
    if (!tab || tab.isHeld) return {};
    const top = new PageDocument(tab);
    if (question.ask !== 'act') return (await tab.ask(askThroughFrames(top, question))) ?? {};
    // An action is sent only once, so a question that may be repeated goes first and finds the page that shows now.
    if (!(await tab.ask(top.ask({ ask: 'refresh', ref: '' })))) return {};
    // A page that stops answering now has opened a dialog or closed itself, so it has taken the action.
    return (await tab.ask(askThroughFrames(top, question, signal))) ?? { accepted: true };
  });
  return {
    ...reader,
    async read(window, signal, selector) {
      const reading = await reader.read(window, signal, selector);
      const tab = await tabOf(window);
      // A new tab is empty, and OCR need not be started to learn that. Neither it nor a dialog has an address.
      const isBlank = tab?.page.url() === 'about:blank' && !tab.isHeld;
      return isBlank ? { elements: [], ...reading, url: undefined } : reading;
    },
  };
}
