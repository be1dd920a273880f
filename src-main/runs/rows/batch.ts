// One play of a recipe for the rows of a sheet. It ends at the first row that is blocked, since the screen is then unknown.
import type { RowTable } from '../../../src-shared/events.ts';
import type { Step } from '../../../src-shared/protocol/requests.ts';
import { allSteps, findsNextRow } from '../../../src-shared/recipe-steps.ts';
import type { PlayResult, RowOutcome } from '../../../src-shared/recipes.ts';
import type { RowResult, RowsUpdate } from '../../../src-shared/rows.ts';
import { Blocked } from '../../supervisor/blocked.ts';
import { outputsOf } from '../recipes/format.ts';
import { Stop } from '../recipes/playback.ts';
import type { Performance, Stage } from '../recipes/player.ts';
import { resultOf } from '../recipes/result.ts';
import { Scope } from '../recipes/scope.ts';
import { secretsOf } from '../recipes/values.ts';
import { keysOf, lostFrom, type Journal, type Journals, type Past } from './journal.ts';
import { shownValues, tableOf, valuesOf, type Sheet } from './sheet.ts';

/** These leave things the same however often they are sent. Any other step may have been what the row is played for. */
const REPEATABLE: Step['action'][] = ['focus', 'wait', 'move', 'scroll', 'fill', 'select'];
const mayCommit = ({ action, risk }: Step): boolean => risk !== undefined || !REPEATABLE.includes(action);

/** The outcomes that a later run takes over. A row with any other is played again unasked. */
export const KEPT: RowOutcome[] = ['done', 'skipped', 'unsure'];
export const isFinished = (outcome?: RowOutcome): boolean => outcome === 'done' || outcome === 'skipped';

/** Of the recipe's name, beside the row's number. */
const LONGEST_INTENT = 200;

export class Batch implements Performance {
  readonly sheet: Sheet;
  /** Empty until the person has allowed viewing. */
  readonly results: RowResult[] = [];
  readonly secrets: string[];
  readonly #keys: string[];
  readonly #journals: Journals;
  readonly #past: Past | undefined;
  readonly #tell: (update: RowsUpdate) => void;
  #current = 0;

  constructor(sheet: Sheet, journals: Journals, past: Past | undefined, tell: (update: RowsUpdate) => void) {
    this.sheet = sheet;
    this.#keys = keysOf(sheet);
    this.#journals = journals;
    this.#past = past;
    this.#tell = tell;
    const { inputs } = sheet.recipe;
    const hasSecrets = Object.values(inputs).some(({ secret }) => secret);
    this.secrets = [...new Set(hasSecrets ? sheet.rows.flatMap((row) => secretsOf(inputs, valuesOf(sheet, row))) : [])];
  }

  readonly row = (): RowTable['rows'][number] => ({
    number: this.#current + 1,
    values: shownValues(this.sheet, this.sheet.rows[this.#current]!),
  });

  readonly rowsLeft = (): RowTable =>
    tableOf(
      this.sheet,
      this.results.flatMap(({ outcome }, index) => (index >= this.#current && !isFinished(outcome) ? [index] : [])),
    );

  async perform(stage: Stage): Promise<void> {
    const { recipe, rows } = this.sheet;
    const journal = keeping(() => this.#journals.begin(stage.id, recipe.name, this.#past));
    this.#tell({ id: stage.id });
    // Any row that is new may be what an unsure one was changed into.
    const hasLostUnsure = this.#past && lostFrom(this.#past, this.#keys).some(({ outcome }) => outcome === 'unsure');
    const ofNew = hasLostUnsure ? 'unsure' : 'not-run';
    for (const [index, { line }] of rows.entries()) {
      const { outcome = ofNew, outputs } = this.#past?.rows.get(this.#keys[index]!) ?? {};
      const row: RowResult = { row: index + 1, line, outcome: 'not-run' };
      this.results.push(KEPT.includes(outcome) ? { ...row, outcome, outputs } : row);
      if (KEPT.includes(outcome)) this.#tell({ row: this.results[index]!, hasEnded: false });
    }
    try {
      const newKeys = this.#keys.filter((key) => !this.#past?.rows.has(key));
      keeping(() => journal.write(newKeys.map((key) => ({ key, outcome: ofNew }))));
      for (const [index, { outcome }] of this.results.entries())
        if (outcome === 'unsure') await this.#askAbout(index, stage, journal);
      for (const [index, { outcome }] of this.results.entries())
        if (!isFinished(outcome)) await this.#play(index, stage, journal);
    } finally {
      journal.close();
    }
  }

  complete(result: PlayResult): PlayResult {
    if (this.results.length === 0) return result;
    const counts: PlayResult['rowCounts'] = {};
    for (const { outcome } of this.results) counts[outcome] = (counts[outcome] ?? 0) + 1;
    return { ...result, rowCounts: counts, block: result.block && { ...result.block, row: this.#current + 1 } };
  }

  /** Only the person can know whether it went out. It stays unsure in the journal until it is played or skipped. */
  async #askAbout(index: number, { session, playback, signal }: Stage, journal: Journal): Promise<void> {
    this.#current = index;
    const answer = await session.askAboutRow(tableOf(this.sheet, [index]), signal).catch((error: unknown) => {
      const { reason, message } = Blocked.from(error);
      throw new Stop(reason, message, 0);
    });
    if (answer === 'unanswered')
      throw new Stop('unanswered', 'The user was asked about this row, and did not answer.', 0);
    if (answer === 'no') keeping(() => this.#note(index, journal, { outcome: 'skipped' }));
    playback.forgetFrame();
  }

  async #play(index: number, { id, playback, endingOf }: Stage, journal: Journal): Promise<void> {
    const { recipe, rows } = this.sheet;
    this.#current = index;
    const scope = new Scope(valuesOf(this.sheet, rows[index]!));
    const outputs = (): RowResult['outputs'] =>
      outputsOf(recipe).length > 0 ? Object.fromEntries(scope.outputs) : undefined;
    // Played again, a row that was half filled in would be added to its list a second time.
    const addsRow = allSteps(recipe.steps).some(findsNextRow);
    const commits = (step: Step): boolean => mayCommit(step) || (addsRow && step.action === 'fill');
    let mayHaveGoneOut = this.results[index]!.outcome === 'unsure';
    try {
      await playback.play({
        scope,
        intent: `${recipe.name.slice(0, LONGEST_INTENT)} (${index + 1}/${rows.length})`,
        beforeCall: (steps) => {
          if (!mayHaveGoneOut && steps.some(commits)) this.#note(index, journal, { outcome: 'unsure' }, false);
        },
        afterCall: (sent) => void (mayHaveGoneOut ||= sent.some(commits)),
        // A select or a fill can delete or send too.
        onConfirmed: () => {
          mayHaveGoneOut = true;
          try {
            if (this.results[index]!.outcome === 'not-run') this.#note(index, journal, { outcome: 'unsure' }, false);
          } catch (error) {
            // The note at the row's end stops the play if the journal still cannot be written.
            console.error('A row could not be written down.', error);
          }
        },
      });
    } catch (error) {
      if (!(error instanceof Stop)) throw error;
      const { outcome, block } = resultOf(id, recipe, endingOf(error));
      keeping(() =>
        this.#note(index, journal, { outcome: mayHaveGoneOut ? 'unsure' : outcome, outputs: outputs(), block }),
      );
      throw error;
    }
    keeping(() => this.#note(index, journal, { outcome: 'done', outputs: outputs() }));
  }

  #note(index: number, journal: Journal, news: Omit<RowResult, 'row' | 'line'>, hasEnded = true): void {
    const { row, line } = this.results[index]!;
    this.results[index] = { row, line, ...news };
    this.#tell({ row: this.results[index], hasEnded });
    journal.write([{ key: this.#keys[index]!, ...news }]);
  }
}

/** No row is played that could not be written down. */
function keeping<T>(write: () => T): T {
  try {
    return write();
  } catch (error) {
    throw new Stop('no-permission', `Chaperone cannot keep its record of the rows. ${Blocked.from(error).message}`, 0);
  }
}
