import { LRUCache } from 'lru-cache';
import type { Happening } from '../../../src-shared/events.ts';
import { conceal, CONCEALED, mapStrings, redact, type Secret } from '../../../src-shared/redact.ts';

/** A shorter text would match within words all over, so it counts only where it stands alone. */
const SHORTEST_ANYWHERE = 4;
/** A single character is concealed only where it is typed, or is a whole string. */
const SHORTEST = 2;
/** More than can be open at once, so that no task loses a secret while it lives. */
const REMEMBERED_TASKS = 320;

type Listener = (taskId: string, secret: Secret) => void;

/** Secrets by their first two characters, so that searching a text takes no longer for there being many. */
type Index = Map<string, Secret[]>;

/** Passwords, cards and secret inputs since the app started. They are in memory only, and are taken out of every event. */
export class Secrets {
  readonly #everywhere: Index = new Map();
  readonly #byTask = new LRUCache<string, Index>({ max: REMEMBERED_TASKS });
  readonly #listeners = new Set<Listener>();
  readonly #undecided = new Set<Promise<void>>();

  /** A text that only may have been a password is kept from its own task's events, and other tasks can still say it. */
  add(taskId: string, text: string, isCertain: boolean): void {
    if (text.length < SHORTEST_ANYWHERE) this.addAlone(taskId, text);
    else this.#keep(taskId, { text }, isCertain);
  }

  /** A recipe's secret input. It is typed a line and a field at a time. */
  declare(taskId: string, value: string): void {
    for (const text of new Set([value, ...value.split(/[\t\r\n]/)])) this.add(taskId, text, false);
  }

  /** A text that is secret only where it stands alone in its task, such as one group of a card's digits. */
  addAlone(taskId: string, text: string): void {
    this.#keep(taskId, { text, alone: true }, false);
  }

  /** A typed piece is concealed whole if a secret stands alone in it. */
  scrubTyped(taskId: string, text: string): string {
    return this.#within(taskId, text).some((secret) => secret.alone && conceal(text, secret) !== text)
      ? CONCEALED
      : text;
  }

  /** Notes a check, of whether a text is secret, that goes on after its call. */
  deciding(check: Promise<void>): void {
    this.#undecided.add(check);
    void check.finally(() => this.#undecided.delete(check));
  }

  async decided(): Promise<void> {
    await Promise.all(this.#undecided);
  }

  subscribe(listener: Listener): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  scrub(taskId: string | undefined, text: string): string {
    const secrets = this.#within(taskId, text).sort((a, b) => b.text.length - a.text.length);
    if (secrets[0]?.text === text) return CONCEALED;
    // With one group taken out first, the rest of a card number would no longer be known for one.
    return secrets.reduce(conceal, secrets.some(({ alone }) => alone) ? redact(text) : text);
  }

  readonly scrubEvent = <T extends Happening>(event: T): T => {
    // The person was shown the text to confirm it, which is no reason to keep it.
    if (
      event.type === 'answered' &&
      event.prompt.kind === 'confirm' &&
      event.prompt.step &&
      'text' in event.prompt.step
    ) {
      const { prompt } = event;
      const concealed = {
        step: { ...event.prompt.step, text: CONCEALED },
        evidence: { ...prompt.evidence, text: undefined, outcome: undefined },
      };
      event = { ...event, prompt: { ...prompt, ...concealed } };
    }
    if (event.type === 'answered' && event.prompt.kind === 'confirm') {
      const { prompt } = event;
      // The app's question may be in small letters, in which no secret would be known again.
      const { asked: _asked, ...evidence } = prompt.evidence;
      // Neither is the clipboard kept, nor the fields of a payment, whose short codes no pattern would find.
      if (evidence.outcome?.isPasted || prompt.risk === 'pay') evidence.outcome = undefined;
      event = { ...event, prompt: { ...prompt, evidence } };
    }
    const taskId = 'taskId' in event ? event.taskId : undefined;
    if (this.#indexesOf(taskId).length === 0) return event;
    const scrubbed = mapStrings(event, (text) => this.scrub(taskId, text));
    // The person's answer stands, even where a secret is "yes".
    return event.type === 'answered' ? { ...scrubbed, answer: event.answer } : scrubbed;
  };

  #indexesOf(taskId: string | undefined): Index[] {
    return [this.#everywhere, this.#byTask.get(taskId ?? '')].filter((index): index is Index => !!index?.size);
  }

  #within(taskId: string | undefined, text: string): Secret[] {
    const found = new Set<Secret>();
    for (const index of this.#indexesOf(taskId)) {
      for (let at = 0; at === 0 || at + SHORTEST <= text.length; at++) {
        for (const secret of index.get(text.slice(at, at + SHORTEST)) ?? [])
          if (text.startsWith(secret.text, at)) found.add(secret);
      }
    }
    return [...found];
  }

  #keep(taskId: string, secret: Secret, isEverywhere: boolean): void {
    // The task's events have been free of it since it was first kept, so its record need not be searched again.
    const isNew = !this.#byTask
      .get(taskId)
      ?.get(secret.text.slice(0, SHORTEST))
      ?.some(({ text, alone }) => text === secret.text && alone === secret.alone);
    if (!isEverywhere && !this.#byTask.has(taskId)) this.#byTask.set(taskId, new Map());
    const index = isEverywhere ? this.#everywhere : this.#byTask.get(taskId)!;
    const start = secret.text.slice(0, SHORTEST);
    const known = index.get(start) ?? [];
    if (secret.text.trim() === '') return;
    if (!known.some(({ text, alone }) => text === secret.text && alone === secret.alone))
      index.set(start, [...known, secret]);
    if (isNew && secret.text.length >= SHORTEST) for (const listener of this.#listeners) listener(taskId, secret);
  }
}

/** Takes texts out of another. A short one is taken out where it stands alone, and only if `withShort`. */
export function withoutAny(text: string, secrets: string[], withShort = false): string {
  return secrets
    .filter((secret) => secret.trim() !== '' && (withShort || secret.length >= SHORTEST_ANYWHERE))
    .toSorted((a, b) => b.length - a.length)
    .reduce((rest, secret) => conceal(rest, { text: secret, alone: secret.length < SHORTEST_ANYWHERE }), text);
}
