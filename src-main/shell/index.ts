import { app, globalShortcut, Notification } from 'electron';
import { join } from 'node:path';
import type { Status } from '../../src-shared/events.ts';
import type { ShellState, TryItOutcome } from '../../src-shared/ipc.ts';
import { describeProblems, describeSettingsFault } from '../../src-shared/messages/describe.ts';
import { createMessages, type Language } from '../../src-shared/messages/index.ts';
import type { Words } from '../../src-shared/history/words.ts';
import type { Settings } from '../../src-shared/settings.ts';
import { promptShortcuts, toAccelerator } from '../../src-shared/shortcut.ts';
import type { History } from '../history/history.ts';
import type { RowsPlayer } from '../runs/rows/rows-player.ts';
import type { Setup } from '../setup/index.ts';
import type { Controls, OwnInterface } from '../supervisor/controls.ts';
import { Activation } from './activation.ts';
import { openHistoryController } from './history-controller.ts';
import { serveRequests } from './ipc.ts';
import { LiveWindow } from './live-window.ts';
import { MainWindow } from './main-window.ts';
import { createNotifier } from './notify.ts';
import { Preferences } from './preferences.ts';
import { PromptWindow } from './prompt-window.ts';
import { recipeEditHandlers } from './recipe-edit-handlers.ts';
import { recipeHandlers, type Recipes } from './recipe-handlers.ts';
import { RecordingSign } from './recording-sign.ts';
import type { RememberedStore } from './remembered-store.ts';
import { Repaint } from './repaint.ts';
import { rowHandlers } from './row-handlers.ts';
import { RunController, type Runs } from './run-controller.ts';
import { confinePages, servePages } from '../page-sandbox.ts';
import { scheduleHandlers, type Schedules } from './schedule-handlers.ts';
import { asShown, createState } from './state.ts';
import { teach } from './teach.ts';
import { TrayIcon } from './tray.ts';

export interface ShellOptions {
  controls: Controls;
  remembered: RememberedStore;
  history: History;
  runs: Runs;
  recipes: Recipes;
  rows: RowsPlayer;
  schedules: Schedules;
  home: string;
  /** The folder that holds out/ and assets/. */
  root: string;
  tryIt(language: Language): Promise<TryItOutcome>;
  setup: Setup;
}

export interface Shell {
  own: OwnInterface;
  settings(): Settings;
  /** For the supervisor: why nothing may be captured or sent now. */
  settingsProblem(): string | undefined;
  /** In the app's language. */
  words(this: void): Words;
  /** Opens the main window, on Setup if that is due. */
  showHome(): void;
  hasStopShortcut(): boolean;
  close(): void;
}

/** Call before the app is ready. */
export function prepareShell(home: string): void {
  app.setPath('userData', join(home, 'chromium'));
  if (process.platform === 'darwin') app.setActivationPolicy('accessory');
  // Without a listener, Electron quits when the last window closes.
  app.on('window-all-closed', () => {});
  confinePages();
}

/** Call once the app is ready. */
export function startShell(options: ShellOptions): Shell {
  const { controls, remembered, home, root } = options;
  const state = createState(controls.status());
  const messages = createMessages();
  const notify = createNotifier(options.setup.noteRefusedNotification);
  const repaint = new Repaint();
  const prompt = new PromptWindow(root, state, repaint, messages, () => controls.returnKeyboard());
  const live = new LiveWindow(root, state, repaint, prompt, controls);
  const main = new MainWindow(root, state, repaint, () => controls.putBackDone());
  const runs = new RunController({
    ...options.runs,
    root,
    state,
    repaint,
    main,
    messages,
    notify,
    returnKeyboard: () => controls.returnKeyboard(),
    resumeWithNote(taskId, note) {
      controls.leaveNote(taskId, note);
      controls.pause(false);
    },
  });
  const stopRecording = (): void => controls.stopRecording();
  const record = (): void => void teach({ ...options.recipes, state, main, runs });
  const sign = new RecordingSign(root, stopRecording);
  const pages = [runs.page, prompt.page, live.page, main.page, sign.page];
  const panels = [prompt.page, live.page, sign.page];
  const activation = new Activation(
    app,
    () => panels.some((page) => page.isUnderPointer()),
    () => controls.returnKeyboard(),
  );
  for (const page of panels) page.on('clicked', () => void activation.undo());

  const stop = (): void => controls.stop();
  const pause = (paused: boolean): void => controls.pause(paused);
  const tryIt = (): void => void main.tryIt(() => options.tryIt(state.getState().language));
  const preferences = new Preferences(home, state, stop);
  // Stop has had the first pick of the chords.
  const promptShortcut = promptShortcuts(state.getState().mac).find((chord) =>
    globalShortcut.register(toAccelerator(chord), () => prompt.takeKeyboard()),
  );
  state.setState({ promptShortcut });
  remembered.on('changed', () =>
    state.setState(({ rememberedRevision = 0 }) => ({ rememberedRevision: rememberedRevision + 1 })),
  );
  const history = openHistoryController(options.history, home, state, main.page);
  const tray = new TrayIcon(root, {
    stop,
    pause,
    tryIt,
    record,
    stopRecording,
    compose: () => runs.compose(),
    showLive: () => live.show(),
    showMain: (to) => main.show(to),
  });

  function publish(now: ShellState): void {
    for (const page of pages) page.send({ type: 'state', state: now });
    tray.show(now, messages.getFixedT(now.language));
  }

  function follow(status: Status): void {
    state.setState({ status });
    prompt.follow(status);
    sign.follow(status);
  }

  function tellOfSettingsFault({ brokenSettings, language }: ShellState): void {
    if (!brokenSettings) return;
    notify('Chaperone', describeSettingsFault(messages.getFixedT(language), brokenSettings.fault), () =>
      main.show('settings'),
    );
  }

  // A prompt's window opens again when it is closed, which must not hold up quitting.
  const retirePages = (): void => pages.forEach((page) => page.retire());
  app.once('before-quit', retirePages);

  const endings = [
    state.subscribe((now) => publish(asShown(now))),
    state.subscribe((now, before) => before.brokenSettings || tellOfSettingsFault(now)),
    history.close,
    controls.subscribe((event) => (event.type === 'status' ? follow(event.status) : live.follow(event))),
    servePages(join(root, 'out/renderer')),
    serveRequests(pages, {
      ready: (_, page) => page.welcome({ type: 'state', state: asShown(state.getState()) }),
      'prompt:drawn': ({ promptId, height, question }) => prompt.drawn(promptId, height, question),
      'prompt:answer': ({ promptId, yes, ...chosen }) => {
        // The keyboard goes back first, so that the task finds the person's window in front.
        if (!prompt.isArmed(promptId)) return;
        void Promise.all([activation.undo(), prompt.returnKeyboard()]).then(() =>
          controls.answer(promptId, yes, chosen),
        );
      },
      'prompt:leave': () => prompt.returnKeyboard(),
      'remembered:list': () => remembered.list(),
      'remembered:revoke': (entry) => remembered.revoke(entry),
      ...runs.handlers,
      ...recipeHandlers({ ...options.recipes, state, main, runs }),
      ...rowHandlers({ player: options.rows, state, main, runs }),
      ...recipeEditHandlers({ ...options.recipes, schedules: options.schedules.store, state, main, runs }),
      ...scheduleHandlers({ ...options.schedules, state, main, messages, notify }),
      'recording:start': record,
      'recording:move': (corner) => sign.moveTo(corner),
      'recording:stop': stopRecording,
      'tasks:pause': pause,
      'tasks:stop': stop,
      'live:move': (corner) => live.moveTo(corner),
      'live:watch': (taskId) => live.watch(taskId ?? undefined),
      'live:show': () => live.show(),
      'live:close': () => live.close(),
      'main:show': (section) => state.setState({ section, openRecipe: undefined, recordingFault: undefined }),
      ...history.handlers,
      'main:try-it': tryIt,
      'settings:change': (changes) => preferences.change(changes),
      'settings:replace': () => preferences.replaceFile(),
      'setup:read': options.setup.read,
      'setup:act': options.setup.act,
      'setup:self-check': () => main.selfCheck(options.setup.selfCheck),
    }),
  ];
  follow(controls.status());

  // No window may open by itself, so this is how the person hears of it. The menu and the main window say it too.
  for (const body of describeProblems(messages.getFixedT(state.getState().language), state.getState())) {
    new Notification({ title: 'Chaperone', body }).show();
  }
  tellOfSettingsFault(state.getState());

  return {
    own: {
      pid: process.pid,
      shortcuts: () => [state.getState().stopShortcut, promptShortcut].filter((shortcut) => shortcut !== undefined),
      trayIcon: () => tray.bounds(),
      menuOpen: () => tray.menuOpen(),
      showsRecording: () => sign.isShowing,
      async stepAside(areas) {
        const moved = live.stepAside(areas);
        await repaint.done();
        return moved;
      },
      inStep() {
        // The supervisor may ask before it has announced that a prompt is over.
        const status = controls.status();
        if (status.prompt?.id !== state.getState().status.prompt?.id) follow(status);
        return repaint.done();
      },
    },
    settings: () => state.getState().settings,
    settingsProblem: () => preferences.problem(),
    words: history.words,
    showHome: () =>
      void options.setup.isDue().then(
        (isDue) => main.show(isDue ? 'setup' : 'home'),
        () => main.show('setup'),
      ),
    hasStopShortcut: () => state.getState().stopShortcut !== undefined,
    close() {
      for (const end of endings) end();
      retirePages();
      live.watch(undefined);
      preferences.close();
      if (promptShortcut) globalShortcut.unregister(toAccelerator(promptShortcut));
      tray.close();
    },
  };
}
