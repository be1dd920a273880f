import { EventEmitter } from 'node:events';
import type { FrameView, Obstacle, RowTable } from '../../../src-shared/events.ts';
import type { PlayResult } from '../../../src-shared/recipes.ts';
import type { AppTask, Replay, Session } from '../../supervisor/session.ts';
import type { Supervisor } from '../../supervisor/supervisor.ts';
import { outputsOf, type FilledRecipe, type Recipe } from './format.ts';
import { Playback, Stop } from './playback.ts';
import { restOf, resultOf, type Ending } from './result.ts';
import { Scope } from './scope.ts';
import { secretsOf } from './values.ts';

export interface PlayOptions extends Omit<AppTask, 'client' | 'goal' | 'on' | 'secrets' | 'replay'> {
  /** The one window to look at, in place of the screen. */
  window?: string;
  /** Aborted when whoever asked has left. */
  signal?: AbortSignal;
  /** Awaited after the last step, while the task still shows. */
  linger?(this: void): Promise<void>;
}

/** A task in which a recipe is played. The person has allowed it to view. */
export interface Stage {
  id: string;
  session: Session;
  playback: Playback;
  signal: AbortSignal;
  endingOf(this: void, stop: Stop): Ending;
}

/** What is played in a task. */
export interface Performance {
  secrets?: string[];
  rowsLeft?(this: void): RowTable;
  row?: Replay['row'];
  /** Throws a Stop. */
  perform(stage: Stage): Promise<void>;
  /** Adds what it has to tell, if it was performed. */
  complete(result: PlayResult): PlayResult;
}

/** Replays recipes. It is a client like any other, so every step meets the same prompts and guards. */
export class Player extends EventEmitter<{ played: [PlayResult]; broke: [FilledRecipe, PlayResult] }> {
  readonly #supervisor: Pick<Supervisor, 'startTask' | 'door' | 'scrub'>;

  constructor(supervisor: Pick<Supervisor, 'startTask' | 'door' | 'scrub'>) {
    super();
    this.#supervisor = supervisor;
  }

  /** Throws while the client that asks is refused. */
  async play(recipe: FilledRecipe, options: PlayOptions = {}): Promise<PlayResult> {
    const scope = new Scope(recipe.values);
    const played = await this.run(recipe, options, {
      secrets: secretsOf(recipe.inputs, recipe.values),
      perform: ({ playback }) => playback.play({ scope, intent: recipe.name }),
      complete: (result) => ({
        ...result,
        outputs: outputsOf(recipe).length > 0 ? Object.fromEntries(scope.outputs) : undefined,
        rest: restOf(recipe, result),
      }),
    });
    if (played.rest) this.emit('broke', recipe, played);
    return played;
  }

  /** Gives a performance its task, and ends that task whatever becomes of it. */
  async run(recipe: Recipe, options: PlayOptions, performance: Performance): Promise<PlayResult> {
    const { window, linger, signal = new AbortController().signal, ...task } = options;
    const { startTask, door, scrub } = this.#supervisor;
    const session = startTask({
      // What is read goes to whoever asked, so the person must be asked in that one's name.
      client: (outputsOf(recipe).length > 0 && task.by) || { kind: 'app', name: 'Chaperone' },
      goal: recipe.name,
      on: recipe.on,
      secrets: performance.secrets,
      replay: {
        rowsLeft: () => performance.rowsLeft?.(),
        row: () => performance.row?.(),
        stepAt: (index) => playback.numberOf(playback.call[index]!),
        readValuesUsed: () => playback.pass?.scope.used ?? [],
        entersFormula: (index) => playback.pass!.scope.entersFormula(playback.call[index]!),
        entersReading: (index) => playback.pass!.scope.entersReading(playback.call[index]!),
      },
      ...task,
    });
    const { id } = session.task!;
    let corner: FrameView['corner'];
    let obstacle: Obstacle | undefined;
    const unsubscribe = door.subscribe((event) => {
      if (event.type === 'frame' && event.taskId === id) corner = event.frame.corner;
      if (event.type === 'blocked' && event.taskId === id) obstacle = event.obstacle;
      const isYes = event.type === 'answered' && event.prompt.kind === 'confirm' && event.answer === 'yes';
      if ((isYes || event.type === 'allowed') && event.taskId === id) playback.pass?.onConfirmed?.();
    });
    const playback: Playback = new Playback(session, recipe, { window, signal, corner: () => corner });
    const endingOf = ({ reason, step, done, message }: Stop): Ending => ({
      reason,
      step,
      done,
      obstacle,
      message: scrub(id, message),
    });

    let [ending, mayView]: [Ending | undefined, boolean] = [undefined, false];
    try {
      await playback.look();
      mayView = true;
      await performance.perform({ id, session, playback, signal, endingOf });
      await linger?.();
    } catch (error) {
      if (!(error instanceof Stop)) throw error;
      ending = endingOf(error);
    } finally {
      unsubscribe();
      session.end();
    }
    const bare = resultOf(id, recipe, ending);
    const result = mayView ? performance.complete(bare) : bare;
    this.emit('played', result);
    return result;
  }
}
