import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { DEFAULT_CAPS, type BrainName } from '../../../src-shared/runs.ts';
import { MAX_SCHEDULES } from '../../../src-shared/schedules.ts';
import type {
  Proposal,
  Review,
  Schedule,
  ScheduleList,
  ScheduleProgress,
  ScheduleView,
  Terms,
} from '../../../src-shared/schedules.ts';
import { Sealer, type Keychain } from '../../seal.ts';
import { explain, quote } from '../../supervisor/blocked.ts';
import { loadRecipe, parseRecipe } from '../recipes/format.ts';
import { Mistake } from '../recipes/mistake.ts';
import { timesToCome } from './progress.ts';
import { ScheduleFile } from './schedule-file.ts';
import { checkTimes } from './times.ts';

const SHOWN_TIMES = 3;

interface Parts {
  home: string;
  keychain: Keychain;
  now(this: void): number;
  chosenBrain(this: void): BrainName;
}

export interface Entry extends Pick<ScheduleView, 'name' | 'state'> {
  schedule: Schedule;
}

/** All that the person approves of a schedule. */
function approvedIn({
  id,
  what,
  when,
  timezone,
  terms: { grant, apps, brain, recipient, maxSteps, maxUsd },
}: Schedule): unknown[] {
  const task = 'goal' in what ? [what.goal] : [what.source, what.values];
  return [
    id,
    task,
    when,
    timezone,
    grant,
    apps,
    brain,
    maxSteps,
    maxUsd,
    ...(recipient === undefined ? [] : [recipient]),
  ];
}

/** The schedules, and which of them the person has approved. */
export class ScheduleStore extends EventEmitter<{ changed: []; proposed: [ScheduleView] }> {
  readonly #parts: Parts;
  readonly #file: ScheduleFile;
  readonly #sealer: Sealer;
  #entries: Entry[] = [];
  #problem: string | undefined;

  /** Never throws: a file that cannot be read is a problem, and is left as it is. */
  constructor(parts: Parts) {
    super();
    this.#parts = parts;
    this.#file = new ScheduleFile(parts.home);
    this.#sealer = new Sealer(parts.keychain, parts.home, 'approved schedule');
    try {
      const ids = new Set<string>();
      this.#entries = this.#file.read().map((stored) => {
        // A copy gets an id of its own, which its seal does not fit.
        const schedule = ids.has(stored.id) ? { ...stored, id: randomUUID() } : stored;
        ids.add(schedule.id);
        return this.#entryOf(schedule);
      });
    } catch (error) {
      this.#problem = `${this.#file.path}: ${explain(error)}`;
    }
  }

  get approved(): Entry[] {
    return this.#entries.filter(({ state }) => state === 'approved');
  }

  list(): ScheduleList {
    return { schedules: this.#entries.map((entry) => this.#viewOf(entry)), problem: this.#problem };
  }

  /** Grants nothing. Throws if it could never run. */
  propose({
    what,
    when,
    terms,
    timezone = new Intl.DateTimeFormat().resolvedOptions().timeZone,
  }: Proposal): ScheduleView {
    if (this.#entries.length >= MAX_SCHEDULES) throw new Mistake('tooMany', { most: MAX_SCHEDULES });
    const usual = {
      grant: 'goal' in what ? 'view' : 'operate',
      brain: this.#parts.chosenBrain(),
      ...DEFAULT_CAPS,
    } as const;
    const handledUntil = this.#parts.now();
    const entry = this.#entryOf({
      id: randomUUID(),
      what,
      when,
      timezone,
      terms: { ...usual, ...terms },
      handledUntil,
    });
    const view = this.#viewOf(entry);
    if (view.next.length === 0) throw new Mistake('noTime', { when: quote(when) });
    this.#save([...this.#entries, entry]);
    this.emit('proposed', view);
    return view;
  }

  review(id: string): Review {
    return { what: this.#find(id).schedule.what, lasts: this.#sealer.lasts };
  }

  /** Only the app's own window may reach this. */
  approve(id: string, terms: Terms): void {
    const entry = this.#find(id);
    const schedule = { ...entry.schedule, terms, handledUntil: this.#parts.now() };
    this.#replace(entry, {
      state: 'approved',
      schedule: { ...schedule, seal: this.#sealer.seal(approvedIn(schedule)) },
    });
  }

  saveProgress(id: string, progress: ScheduleProgress): void {
    const entry = this.#find(id);
    this.#replace(entry, { schedule: { ...entry.schedule, ...progress } });
  }

  remove(id: string): void {
    const entry = this.#find(id);
    this.#save(this.#entries.filter((other) => other !== entry));
  }

  #entryOf(schedule: Schedule): Entry {
    const { what, seal } = schedule;
    checkTimes(schedule);
    const state =
      seal === undefined ? 'proposed' : this.#sealer.fits(seal, approvedIn(schedule)) ? 'approved' : 'unsealed';
    if ('goal' in what) return { schedule, state, name: what.goal };
    if (Object.values(parseRecipe(what.source).inputs).some(({ secret }) => secret)) throw new Mistake('secret');
    return { schedule, state, name: loadRecipe(what).name };
  }

  #viewOf({ schedule, name, state }: Entry): ScheduleView {
    const { id, what, when, timezone, terms } = schedule;
    const next = timesToCome(schedule, this.#parts.now(), SHOWN_TIMES);
    return { id, kind: 'goal' in what ? 'goal' : 'recipe', name, state, when, timezone, terms, next };
  }

  #find(id: string): Entry {
    const entry = this.#entries.find(({ schedule }) => schedule.id === id);
    if (!entry) throw new Error(`There is no schedule with the id ${quote(id)}`);
    return entry;
  }

  #replace(entry: Entry, change: Partial<Entry>): void {
    this.#save(this.#entries.map((other) => (other === entry ? { ...entry, ...change } : other)));
  }

  #save(entries: Entry[]): void {
    if (this.#problem) throw new Error(this.#problem);
    this.#file.write(entries.map(({ schedule }) => schedule));
    this.#entries = entries;
    this.emit('changed');
  }
}
