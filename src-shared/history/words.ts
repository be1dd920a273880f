// A run in the person's words, as the viewer, the export and the command line all give it.
import type { TFunction } from 'i18next';
import { isLocal, type Client, type Outcome, type Question } from '../events.ts';
import type { Language } from '../messages/index.ts';
import type { history } from '../messages/history.ts';
import { place, quote, spell, spellPieces, stepPhrase, type Phrase } from '../messages/phrases.ts';
import { plainLine, plainText } from '../plain-text.ts';
import type { SurfaceKind } from '../protocol/requests.ts';
import type { Result, WindowName } from '../protocol/results.ts';
import type { RunState, StoredQuestion } from './record.ts';
import type { Delivery, Entry, StepEntry, Story } from './story.ts';

export const OUTCOME_TONES: Record<RunState, 'plain' | 'accent' | 'good' | 'warning'> = {
  running: 'accent',
  done: 'good',
  'could-not': 'warning',
  'needs-you': 'warning',
  failed: 'warning',
  limit: 'warning',
  stopped: 'plain',
  interrupted: 'warning',
  ended: 'plain',
  missed: 'warning',
};

/** Longer than any file's name. */
export const LONGEST_NAME = 1_000;

export interface Fact {
  label: string;
  text: string;
  /** It was written for a model, whatever the person's language. */
  isEnglish?: true;
}

type Facts = { [Name in keyof (typeof history)['en']['facts']]?: string };

export const windowName = (front?: Omit<WindowName, 'id'>): string =>
  [...new Set([front?.app, front?.title])].filter(Boolean).join(' · ');

/** The heading of a Confirm. */
export function titleOf(
  t: TFunction,
  { risk, isWrite, evidence }: Extract<Question | StoredQuestion, { kind: 'confirm' }>,
): string {
  const number = evidence.outcome?.itemCount ?? evidence.outcome?.items?.length ?? 0;
  if (risk === 'delete' && number > 1) return t('prompts.confirm.deleteMany', { number });
  return t(risk === 'unknown' && isWrite ? 'prompts.confirm.unknownWrite' : `prompts.confirm.title.${risk}`);
}

/** A brain's provider is who gets the pictures in the end. */
const addressee = ({ name, recipient }: Client): string => (recipient ? `${name} → ${recipient}` : name);

export class Words {
  readonly t: TFunction;
  readonly language: Language;
  readonly #mac: boolean;
  readonly #date: Intl.DateTimeFormat;
  readonly #clock: Intl.DateTimeFormat;

  constructor(t: TFunction, language: Language, mac: boolean) {
    this.t = t;
    this.language = language;
    this.#mac = mac;
    this.#date = new Intl.DateTimeFormat(language, { dateStyle: 'medium', timeStyle: 'short' });
    this.#clock = new Intl.DateTimeFormat(language, { timeStyle: 'medium' });
  }

  date(time: number): string {
    return this.#date.format(time);
  }

  clock(time: number): string {
    return this.#clock.format(time);
  }

  amount(value: number, unit: string, maximumFractionDigits = 1): string {
    const unitDisplay = unit === 'day' ? 'long' : 'short';
    return value.toLocaleString(this.language, { style: 'unit', unit, unitDisplay, maximumFractionDigits });
  }

  duration(ms: number): string {
    return ms < 120_000 ? this.amount(ms / 1_000, 'second') : this.amount(ms / 60_000, 'minute');
  }

  bytes(bytes: number): string {
    return bytes < 1e9 ? this.amount(bytes / 1e6, 'megabyte') : this.amount(bytes / 1e9, 'gigabyte');
  }

  meaning({ run, missed, played }: Story): string {
    if (played)
      return played.block
        ? this.t(played.block.row ? 'rows.stoppedAt' : 'recipes.stoppedAt', { ...played.block })
        : this.t('recipes.done');
    return this.t(missed ? `history.missed.${missed}` : `history.meanings.${run.outcome}`);
  }

  /** What the model itself reported at the end. */
  report({ report }: Story): Fact[] {
    const { answer, verified = [], unverified = [] } = report ?? {};
    return Object.entries({ answer, verified: verified.join('\n'), unverified: unverified.join('\n') }).flatMap(
      ([name, text]) => (text ? [{ label: this.t(`history.report.${name as 'answer'}`), text: plainText(text) }] : []),
    );
  }

  /** What a recipe has last read into each of its outputs. */
  outputs({ entries }: Story): Fact[] {
    const last = new Map(entries.flatMap((entry) => (entry.type === 'read' ? [[entry.name, entry.value]] : [])));
    return Array.from(last, ([label, value]) => ({
      label,
      text: plainText(value) || `(${this.t('prompts.outcome.empty')})`,
    }));
  }

  /** A recipe has no model, so the time between its calls is the tool's. */
  times({ time: { modelMs, toolMs, humanMs }, report, played }: Story): (Fact & { part: string; ms: number })[] {
    const parts = played ? { toolMs: toolMs + modelMs, humanMs } : { modelMs, toolMs, humanMs };
    return (Object.entries(parts) as [keyof typeof parts, number][]).map(([part, ms]) => ({
      part,
      ms,
      label: this.t(`history.time.${part === 'modelMs' && !report ? 'between' : part}`),
      text: this.duration(ms),
    }));
  }

  /** Empty where there was no model to pay for. */
  usage({ run, usage, model }: Story): string[] {
    if (!usage) return run.client.kind === 'app' ? [] : [this.t('history.noUsage')];
    const { usd, basis } = usage.cost;
    const price = usd?.toLocaleString('en', { style: 'currency', currency: 'USD', maximumFractionDigits: 3 });
    const cost = price === undefined ? this.t('history.cost.unknown') : this.t(`history.cost.${basis}`, { usd: price });
    return [
      [model && plainText(model), cost].filter(Boolean).join(' · '),
      this.t('history.tokens', { ...usage.tokens }),
    ];
  }

  phrase(entry: Entry): Phrase {
    switch (entry.type) {
      case 'step':
        return stepPhrase(entry.step, entry.label, this.#mac);
      case 'look': {
        const name = entry.front?.title || entry.front?.app || (entry.frame.on && this.#surface(entry.frame.on));
        return name ? { message: 'history.entries.lookAt', value: quote(name) } : { message: 'history.entries.look' };
      }
      case 'answered':
        if (entry.reach) return { message: `history.chose.${entry.reach}` };
        if (entry.question.kind === 'confirm' && entry.question.isWrite) {
          const value = quote(entry.question.evidence.outcome?.destination ?? '');
          return { message: `history.answers.write.${entry.answer}`, value };
        }
        if (entry.question.kind === 'operate' && entry.question.app !== undefined && entry.answer === 'yes')
          return { message: 'history.answers.behind', value: quote(entry.question.app) };
        return { message: `history.answers.${entry.question.kind}.${entry.answer}` };
      case 'allowed':
        return { message: `history.allowed.${entry.reach}` };
      case 'reconfirmed':
        return { message: 'history.reconfirmed' };
      case 'read':
        return { message: 'history.entries.read', value: quote(entry.name) };
      case 'blocked':
        return { message: `blocks.${entry.obstacle ?? entry.reason}` };
      default:
        return { message: `history.entries.${entry.type}`, value: quote('text' in entry ? entry.text : entry.model) };
    }
  }

  /** The word at the end of an entry's line. */
  verdict(entry: Entry): string | undefined {
    if (entry.type === 'step') return this.t(`steps.state.${entry.state}`);
    return entry.type === 'blocked' ? this.t('history.blocked') : undefined;
  }

  facts(entry: Entry): Fact[] {
    return this.#label(this.#factsOf(entry));
  }

  deliveryPhrase({ to, frame }: Delivery): Phrase {
    return { message: `history.receipt.${frame?.picture ? 'withPicture' : 'textOnly'}`, value: quote(to.name) };
  }

  deliveryFacts({ to, frame }: Delivery): Fact[] {
    const masks = frame?.masked?.map((why) => this.t(`history.receipt.masks.${why}`)).join(', ');
    return this.#label({
      to: isLocal(to)
        ? this.t('history.receipt.nobody')
        : to.recipient
          ? addressee(to)
          : `${to.name} (${this.t(`history.clients.${to.kind}`)})`,
      masked: frame && (masks || this.t('history.receipt.unmasked')),
    });
  }

  /** A line for each client that got anything, or one that says that none did. */
  receiptTotals({ receipt }: Story): string[] {
    const sent = receipt.filter(({ to }) => !isLocal(to));
    if (sent.length === 0) return [this.t('history.receipt.empty')];
    return [...Map.groupBy(sent, ({ to }) => addressee(to))].map(([name, got]) => {
      const amounts = { pictures: got.filter(({ frame }) => frame?.picture).length, texts: got.length };
      const message = `history.receipt.${got[0]!.to.isOnThisComputer ? 'totalHere' : 'total'}` as const;
      const who = spell(this.t, { message, value: quote(name) });
      return `${who} ${this.t('history.receipt.amounts', amounts)}`;
    });
  }

  #factsOf(entry: Entry): Facts {
    switch (entry.type) {
      case 'step':
        return this.#stepFacts(entry);
      case 'look':
        return { on: this.#surface(entry.frame.on), window: windowName(entry.front) };
      case 'blocked':
        return { culprit: entry.culprit, told: entry.next };
      case 'read':
        return { text: entry.value };
      case 'allowed':
        return { control: entry.allowance.control, place: entry.allowance.place };
      case 'reconfirmed':
        return { caveat: this.t('history.sameQuestion') };
      case 'answered': {
        const { question, scope } = entry;
        if (question.kind === 'hands-off')
          return { asked: this.t(`blocks.${question.obstacle ?? question.reason}`), culprit: question.culprit };
        if (question.kind === 'row')
          return {
            asked: `${this.t('rows.unsure.title')} (${this.t('rows.number')} ${question.table.rows[0]?.number})`,
          };
        const intent = 'intent' in question ? question.intent : undefined;
        if (question.kind !== 'confirm')
          return {
            on: this.#surface(entry.on),
            intent,
            scope: [scope.apps ?? [], scope.displays ?? [], scope.sites ?? []].flat().join(', '),
          };
        const { label, window, text, outcome = {}, file, isUnread } = question.evidence;
        return {
          asked: titleOf(this.t, question),
          step: question.step && spell(this.t, stepPhrase(question.step, label, this.#mac)),
          window: windowName(window),
          ...this.#outcomeFacts(outcome),
          text: text ?? file?.path,
          caveat: isUnread ? this.t('history.unread') : outcome.isPartial && this.t('prompts.outcome.partial'),
          control: entry.reach === 'always' ? question.allowance?.control : undefined,
          place: entry.reach && question.allowance?.place,
          intent,
        };
      }
      default:
        return { text: 'text' in entry ? entry.text : entry.why };
    }
  }

  #outcomeFacts({ destination, fields = [], items = [], itemCount = items.length }: Outcome): Facts {
    const { t } = this;
    const count = itemCount > 0 ? [t('prompts.outcome.items', { count: itemCount })] : [];
    const more = items.length > 0 && itemCount > items.length;
    const names = items.map((item) => `• ${plainLine(item, LONGEST_NAME)}`);
    // The later lines of a value are indented, so that none can pass for another field.
    const valueOf = (value?: string): string =>
      value
        ? plainText(value).replaceAll('\n', '\n    ')
        : `(${t(`prompts.outcome.${value === '' ? 'empty' : 'hidden'}`)})`;
    return {
      destination,
      items: [
        ...count,
        ...names,
        ...(more ? [t('prompts.outcome.more', { number: itemCount - items.length })] : []),
      ].join('\n'),
      fields: fields
        .map(
          ({ label, value }) => `${plainLine(label, LONGEST_NAME) || t('prompts.outcome.unnamed')}: ${valueOf(value)}`,
        )
        .join('\n'),
    };
  }

  #stepFacts({ step, state, label, aim, intent, frontBefore, frontAfter, changes }: StepEntry): Facts {
    const named = 'at' in step && !Array.isArray(step.at) ? place(step.at) : [];
    const point = place(aim ? [aim.at.x, aim.at.y] : 'at' in step && Array.isArray(step.at) ? step.at : undefined);
    const windows = new Set([frontBefore, frontAfter].map(windowName).filter(Boolean));
    return {
      state: this.t(`history.states.${state}`),
      aimed: [named, point].map(spellPieces).join(' ').trim(),
      hit: label,
      text: 'text' in step ? step.text : undefined,
      intent,
      window: [...windows].join('\n→ '),
      changes: changes?.join('\n'),
    };
  }

  #surface(on: SurfaceKind = 'desktop'): string {
    return this.t(`common.surfaces.${on}`);
  }

  #label(facts: Facts): Fact[] {
    return Object.entries(facts).flatMap(([name, text]) => {
      const label = this.t(`history.facts.${name as keyof Facts}`);
      return text ? [{ label, text: plainText(text), ...(name === 'told' && { isEnglish: true as const }) }] : [];
    });
  }
}

/** All of a reply, with the text of the screen set out in its own lines. */
export const replyText = ({ text, ...rest }: Result): string =>
  plainText([text, JSON.stringify(rest)].filter(Boolean).join('\n\n'));
