// The life of a recording: the prompt, the time between the person's Start and Stop, and its end.
import type { Client, TaskInfo } from '../../../src-shared/events.ts';
import { RECORDING_LIMITS, type Shown } from '../../../src-shared/recording.ts';
import type { Opened } from '../../surfaces/source.ts';
import { refused, type Authority } from '../access/authority.ts';
import { recordingBlock } from '../access/rules/gate.ts';
import { TaskScope } from '../access/scope.ts';
import type { Task } from '../access/tasks.ts';
import { Blocked } from '../blocked.ts';
import type { Services } from '../calls.ts';
import { waitFor } from '../clock.ts';
import type { OwnInterface } from '../controls.ts';
import { Progress } from '../progress.ts';
import { Frames } from '../screen/frames.ts';
import { Screen } from '../screen/screen.ts';
import { ScreenText } from '../screen/text.ts';
import { Recorder, type RecorderParts } from './recorder.ts';

export interface RecordRequest {
  /** Who gets the result. */
  client: Client;
  /** What the history calls it. */
  goal: string;
  /** Aborted when whoever asked has left. */
  signal?: AbortSignal;
}

interface Parts extends Opened, Pick<Services, 'clock' | 'ocr' | 'privateApps'> {
  authority: Authority;
  own(this: void): OwnInterface;
  settingsProblem(this: void): string | undefined;
  /** Throws while that client is refused. */
  startTask(this: void, client: Client, goal: string): Task;
}

export class Recordings {
  readonly #parts: Parts;
  #stop: (() => void) | undefined;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** Resolves once the person has pressed Stop recording. Any other end throws a Blocked, and nothing is kept. */
  async record({ client, goal, signal: left }: RecordRequest): Promise<Shown> {
    const { authority, surface, clock, own, settingsProblem, startTask } = this.#parts;
    await this.#requireReady();
    const block = recordingBlock(authority.state, clock.now());
    if (block) throw block;
    const task = startTask(client, goal);
    const signal = AbortSignal.any([task.life.signal, ...(left ? [left] : [])]);
    // A task with a call under way does not expire.
    authority.dispatch({ type: 'call', taskId: task.id, caller: task.id, tool: 'look' });
    const isOn = (): boolean => !authority.state.paused && !settingsProblem() && own().showsRecording();
    const scope = this.#scopeOf(task.info);
    const recorder = this.#recorder(scope, signal, { isOn, onFull: () => this.stop() });
    try {
      const answer = await authority.answerTo(
        authority.post(task.id, { surface: surface.kind }, { kind: 'record' }),
        signal,
      );
      if (answer !== 'yes') throw refused(answer, 'recording');
      const stopped = waitFor<void>(signal, (stop) => {
        this.#stop = stop;
        return clock.after(RECORDING_LIMITS.minutes * 60_000, stop);
      });
      await Promise.all([recorder.start(), stopped]);
      const shown = await recorder.finish();
      signal.throwIfAborted();
      return shown;
    } catch (error) {
      throw new Progress(clock, signal).blockFor(error);
    } finally {
      this.#stop = undefined;
      recorder.stopListening();
      authority.dispatch({ type: 'end', taskId: task.id });
    }
  }

  stop(): void {
    this.#stop?.();
  }

  /** For the self-check: records what `perform` does in Chaperone's practice window. No other window is read. */
  async rehearse(pid: number, perform: () => Promise<unknown>): Promise<Shown> {
    await this.#requireReady();
    const over = new AbortController();
    const scope = this.#scopeOf({ id: '', client: { kind: 'app', name: 'Chaperone' } }, pid);
    const recorder = this.#recorder(scope, over.signal, { isOn: () => true, onFull() {} });
    try {
      await recorder.start();
      await perform();
      return await recorder.finish();
    } finally {
      recorder.stopListening();
      over.abort();
    }
  }

  async #requireReady(): Promise<void> {
    const { surface, settingsProblem } = this.#parts;
    const { locked, cannotOperate, obstacle } = await surface.health();
    const problem = settingsProblem();
    if (problem) throw new Blocked('no-permission', problem, { obstacle: 'broken-settings' });
    if (locked) throw new Blocked('screen-locked', 'The screen is locked.');
    if (cannotOperate) throw new Blocked('no-permission', cannotOperate, { obstacle });
  }

  #scopeOf(info: TaskInfo, onlyPid?: number): TaskScope {
    const { own, privateApps } = this.#parts;
    class Scope extends TaskScope {
      override exclusionOf(window: Parameters<TaskScope['exclusionOf']>[0]): ReturnType<TaskScope['exclusionOf']> {
        return (
          super.exclusionOf(window) ?? (onlyPid === undefined || window?.pid === onlyPid ? undefined : 'ungranted')
        );
      }
    }
    return new Scope(() => info, own().pid, privateApps);
  }

  #recorder(scope: TaskScope, signal: AbortSignal, rest: Pick<RecorderParts, 'isOn' | 'onFull'>): Recorder {
    const { surface, readers, ocr, clock, own } = this.#parts;
    const screen = new Screen(surface, new Frames(), own(), scope, new Progress(clock, signal));
    const read = (): ScreenText => new ScreenText(screen, readers, ocr);
    return new Recorder({ desktop: surface, screen, read, shortcuts: own().shortcuts(), ...rest });
  }
}
