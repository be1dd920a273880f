import { createMessages, type Language, type MESSAGES } from '../../../src-shared/messages/index.ts';

export type MistakeKind = Exclude<keyof (typeof MESSAGES)['en']['mistakes'], 'onLine' | 'onRecipeLine'>;

interface Facts extends Record<string, string | number | Mistake | undefined> {
  line?: number;
  /** What the system or the supervisor said. It is more exact than our sentence, but exists in English only. */
  detail?: string;
  /** The recipe's own mistake, where this one is about a row. */
  cause?: Mistake;
}

/** Something wrong with a recipe or a schedule, which can be told in either language. Its `message` is in English. */
export class Mistake extends Error {
  readonly #kind: MistakeKind;
  readonly #facts: Facts;

  constructor(kind: MistakeKind, facts: Facts = {}) {
    super();
    this.#kind = kind;
    this.#facts = facts;
    this.message = this.in('en');
  }

  in(language: Language, place: 'onLine' | 'onRecipeLine' = 'onLine'): string {
    const t = createMessages().getFixedT(language);
    const { line, detail, cause } = this.#facts;
    const replace = { ...this.#facts, cause: cause?.in(language, 'onRecipeLine') };
    const text = (language === 'en' && detail) || t(`mistakes.${this.#kind}`, { replace });
    return line === undefined ? text : t(`mistakes.${place}`, { line, text });
  }
}

/** Why a recipe or a schedule was not taken, for the app's own window. */
export function problemOf(error: unknown, language: Language): string {
  return error instanceof Mistake ? error.in(language) : (error as Error).message;
}
