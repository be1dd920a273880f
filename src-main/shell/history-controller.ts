import { app, dialog, Notification } from 'electron';
import { join } from 'node:path';
import type { HISTORY_CHANNELS } from '../../src-shared/history/channels.ts';
import type { ExportRequest } from '../../src-shared/history/record.ts';
import { Words } from '../../src-shared/history/words.ts';
import { describeRecordProblem } from '../../src-shared/messages/describe.ts';
import { createMessages } from '../../src-shared/messages/index.ts';
import { exportRun } from '../history/export.ts';
import type { History } from '../history/history.ts';
import { RetentionClock } from '../history/retention-clock.ts';
import type { Handlers } from './ipc.ts';
import type { Page } from './page.ts';
import type { State } from './state.ts';

const PRUNE_MS = 5 * 60_000;
const DAY_MS = 86_400_000;
/** A shorter leap of the clock is most likely a weekend, and the person is not told of it. */
const TOLD_LEAP_DAYS = 7;
/** A run under way changes many times a second, and the window reads it again at most this often. */
const REFRESH_MS = 1_000;

export interface HistoryController {
  handlers: Pick<Handlers, keyof typeof HISTORY_CHANNELS>;
  words(this: void): Words;
  close(this: void): void;
}

/** Shows the history in the main window, tells the person when it cannot be written, and applies its retention. */
export function openHistoryController(history: History, home: string, state: State, page: Page): HistoryController {
  const messages = createMessages();
  const words = (): Words => {
    const { language, mac } = state.getState();
    return new Words(messages.getFixedT(language), language, mac);
  };

  const clock = new RetentionClock(home, latestStart(history));
  function prune(): void {
    const { keepDays: days, keepMegabytes: megabytes } = state.getState().settings;
    const now = Date.now();
    const believed = clock.read(now, performance.now());
    const leapDays = Math.floor((now - believed) / DAY_MS);
    state.setState({ clockLeapDays: days > 0 && leapDays >= TOLD_LEAP_DAYS ? leapDays : undefined });
    history
      .prune({ days, megabytes }, believed)
      .catch((error: unknown) => console.error('The history could not be pruned.', error));
  }

  function tellProblem(): void {
    const { problem } = history;
    state.setState({ recordProblem: problem });
    if (problem) new Notification({ title: 'Chaperone', body: describeRecordProblem(words().t, problem) }).show();
  }

  let refresh: NodeJS.Timeout | undefined;
  function changed(): void {
    if (!page.window) return;
    refresh ??= setTimeout(() => {
      refresh = undefined;
      state.setState(({ historyRevision = 0 }) => ({ historyRevision: historyRevision + 1 }));
    }, REFRESH_MS);
  }

  async function save(request: ExportRequest): Promise<boolean> {
    const { id, format } = request;
    const { canceled, filePath } = await dialog.showSaveDialog(page.window!, {
      defaultPath: join(app.getPath('downloads'), `chaperone-${id.slice(0, 8)}.${format}`),
      filters: [{ name: format.toUpperCase(), extensions: [format] }],
      properties: ['createDirectory', 'showOverwriteConfirmation'],
    });
    if (!canceled) await exportRun(history, request, words(), filePath);
    return !canceled;
  }

  state.setState({ recordProblem: history.problem });
  history.on('problem', tellProblem).on('changed', changed);
  const unsubscribe = state.subscribe((now, before) => now.settings !== before.settings && prune());
  const pruning = setInterval(prune, PRUNE_MS);
  prune();

  return {
    handlers: {
      'history:list': (query) => history.list(query),
      'history:story': (id) => history.story(id),
      'history:picture': (file) => history.picture(file),
      'history:reply': (seq) => history.reply(seq),
      'history:size': () => history.size(),
      'history:export': save,
      'history:delete': (id) => history.delete(id),
      'history:clear': () => history.clear(),
    },
    words,
    close() {
      history.off('problem', tellProblem).off('changed', changed);
      unsubscribe();
      clearInterval(pruning);
      clearTimeout(refresh);
    },
  };
}

function latestStart(history: History): number | undefined {
  try {
    return history.list({ limit: 1 }).runs[0]?.startedAt;
  } catch {
    // The person is told of a store that cannot be read, and nothing is pruned from it.
    return undefined;
  }
}
