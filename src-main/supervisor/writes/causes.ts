import type { Step } from '../../../src-shared/protocol/requests.ts';
import { coversSite, isOnSites } from '../../../src-shared/sites.ts';
import type { Write } from '../../surfaces/writes.ts';
import type { Task } from '../access/tasks.ts';
import type { Effect } from '../risk/effect.ts';
import type { WriteVerdict } from '../risk/writes.ts';

/** Long enough for a page that lets its user undo a send. */
const YES_MS = 60_000;

/** A step that presses or opens something, and so may make a page write. */
export interface Cause {
  task: Task;
  effect: Effect;
  /** The step as it may be shown by now. */
  shown(): Step;
  /** The address that it opens. */
  opens?: URL;
  /** It acts on a control of a form, so the verdict on it took that form into account. */
  isInForm: boolean;
  /** The person has said yes to it, and this is the part of it that has the effect. */
  isConfirmed: boolean;
  /** A write that is not known to be harmless has followed it. */
  hasWritten?: true;
}

/** What a family's steps so far say about a write. No browser tells which step caused one, so any of them may have. */
export class Causes {
  latest: Cause | undefined;
  /** The yes to the latest step, until it is used. */
  #yesUntil = -Infinity;
  /** Something unknown was pressed before the latest step, so a write may be the late work of that. */
  #followsDoubt = false;
  /** The latest step was a risky one, and its page is still there. */
  #isAfterRisk = false;
  /** A yes has been used, and further writes of its step may yet come, whatever steps follow. */
  #furtherUntil = -Infinity;
  /** The hosts of the pages on which something unknown was pressed, or a write was refused. */
  readonly #doubted = new Set<string>();
  /** The host of the page that was last acted on. A dialog has no address of its own. */
  #page = '';
  /** A site that has been opened since, and in which nothing unknown was ever pressed. */
  #untouched: string | undefined;

  note(cause: Cause, now: number): void {
    const { effect, opens, isConfirmed } = cause;
    this.latest = cause;
    this.#yesUntil = isConfirmed && !opens ? now + YES_MS : -Infinity;
    this.#followsDoubt = this.#doubted.size > 0;
    this.#isAfterRisk = effect.risk !== undefined;
    this.#page = (opens ?? URL.parse(effect.window?.url ?? ''))?.host ?? this.#page;
    if (effect.isUnknown || effect.risk === 'unknown') this.doubt(this.#page);
    if (!opens) return;
    const isDoubted = this.#doubted
      .values()
      .some((host) => coversSite(host, opens.host) || coversSite(opens.host, host));
    this.#untouched = isDoubted ? undefined : opens.host;
  }

  doubt(host: string): void {
    this.#doubted.add(host);
    this.#untouched = undefined;
  }

  dropYes(): void {
    this.#yesUntil = -Infinity;
  }

  /** Uses up the yes to the latest step, if this write can be the effect that the person was asked about. */
  takeYes(write: Write, { kind, risk }: WriteVerdict, now: number): boolean {
    const { window, risk: confirmed } = this.latest?.effect ?? {};
    const isElsewhere = window?.kind === 'normal' && write.windowId !== undefined && write.windowId !== window.id;
    // Every page of a checkout has that word in its form's address.
    const isWorse = risk !== confirmed && (risk === 'delete' || (risk === 'pay' && !write.isNavigation));
    const { host } = new URL(write.url);
    const isOfPage = coversSite(host, this.#page) || coversSite(this.#page, host);
    const isOfEarlierStep = this.#followsDoubt && (!isOfPage || (kind === 'changing' && risk !== confirmed));
    if (now >= this.#yesUntil || isElsewhere || isWorse || isOfEarlierStep) return false;
    this.dropYes();
    if (write.isNavigation) this.#isAfterRisk = false;
    else this.#furtherUntil = now + YES_MS;
    return true;
  }

  /** Whether a write that tells nothing of itself may be the work of a step that is not known to be safe. */
  isSuspect({ url, isNavigation, isRepeat }: Write, now: number): boolean {
    const { latest } = this;
    if (!latest) return false;
    if (this.#isAfterRisk || now < this.#furtherUntil) return true;
    // A form that a link or a script posts has escaped the rule for forms.
    if (isNavigation && (!latest.isInForm || (isRepeat && latest.effect.risk))) return true;
    const isUntouched =
      this.#untouched !== undefined && isOnSites(new URL(url.replace(/^ws/, 'http')), [this.#untouched]);
    return this.#doubted.size > 0 && !isUntouched;
  }
}
