// The only place where the parts are put together.
import { app, powerMonitor, session } from 'electron';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { RunSummary, StoredEvent } from '../src-shared/history/record.ts';
import { createBrains } from './brains/index.ts';
import { addressOf } from './brains/openai-compatible/index.ts';
import { bridgeTo } from './bridge.ts';
import { copyErrorsToFile } from './error-log.ts';
import { evalServices } from './eval/services.ts';
import { homeFolder } from './gateway/home.ts';
import { BACKGROUND, CANNOT_START } from './gateway/launch.ts';
import { openGateway } from './gateway/server.ts';
import { History } from './history/history.ts';
import { historyServices } from './history/services.ts';
import { openPractice } from './practice/launch.ts';
import { openStage } from './practice/stage.ts';
import { RecipeFolder } from './runs/recipes/recipe-folder.ts';
import { withoutCopiedDefaults } from './runs/recipes/copied.ts';
import { makeRecipe } from './runs/recipes/make.ts';
import { Mender } from './runs/recipes/mender.ts';
import { Player } from './runs/recipes/player.ts';
import { recipeServices } from './runs/recipes/services.ts';
import { Journals } from './runs/rows/journal.ts';
import { RowsPlayer } from './runs/rows/rows-player.ts';
import { rowServices } from './runs/rows/services.ts';
import { teachingServices, teachInApp } from './runs/recipes/teaching.ts';
import { Runner } from './runs/runner.ts';
import { ScheduleStore } from './runs/schedules/schedule-store.ts';
import { Scheduler } from './runs/schedules/scheduler.ts';
import { scheduleServices } from './runs/schedules/services.ts';
import { runUnattended } from './runs/schedules/unattended.ts';
import { runServices } from './runs/services.ts';
import { tryIt } from './runs/try-it.ts';
import { selfCommand } from './self-command.ts';
import { root } from './self.ts';
import { hangFile } from './setup/hang.ts';
import { createSetup } from './setup/index.ts';
import { clipboard, readClipboard } from './shell/clipboard.ts';
import { prepareShell, startShell, type Shell } from './shell/index.ts';
import { collectBetweenCalls, spareMemory } from './shell/memory.ts';
import { beforeQuitting } from './shell/quitting.ts';
import { RememberedStore } from './shell/remembered-store.ts';
import { keychain, StoredKey } from './shell/secrets.ts';
import { explain } from './supervisor/blocked.ts';
import { steadyClock, systemClock } from './supervisor/clock.ts';
import type { OwnInterface } from './supervisor/controls.ts';
import { createSupervisor } from './supervisor/supervisor.ts';
import { createBrowser } from './surfaces/browser/index.ts';
import type { Desktop } from './surfaces/desktop/desktop.ts';
import { desktopReaders } from './surfaces/readers/index.ts';
import { simulatorSource } from './surfaces/simulator/index.ts';
import { decodePng, nativeImaging } from './vision/native-imaging.ts';
import { createOcr } from './vision/ocr/index.ts';
import { endWithin } from './watchdog/deadline.ts';
import { withWatchdog } from './watchdog/watchdog.ts';

/** Past this, quitting has hung. The watchdog still lets go of whatever is held. */
const QUIT_SECONDS = 6;

export function runApp(): void {
  const home = homeFolder();
  mkdirSync(home, { recursive: true, mode: 0o700 });
  copyErrorsToFile(console, home);
  process.on('uncaughtExceptionMonitor', (error) => console.error('Uncaught:', error));
  prepareShell(home);
  spareMemory();
  if (!app.requestSingleInstanceLock()) return app.exit(0);

  app
    .whenReady()
    .then(() => start(home))
    .catch((error: unknown) => {
      console.error(`${CANNOT_START}${explain(error)}.`);
      app.exit(1);
    });
}

async function start(home: string): Promise<void> {
  // The shell needs the supervisor's controls, and the supervisor asks the shell about its windows only later.
  const own = (): OwnInterface => shell.own;
  const desktop = await openDesktop(home, own);
  if (!desktop.claim()) throw new Error('it is already running on this display, with another CHAPERONE_HOME');

  const readers = desktopReaders({ devtools: () => shell.settings().readBrowserTabs });
  const browser = createBrowser(join(home, 'browser'), {
    settings: () => shell.settings(),
    downloads: app.getPath('downloads'),
    decodePng,
    resolveProxy: (url) => session.defaultSession.resolveProxy(url),
  });
  const ocr = createOcr();
  const history = new History(home);
  const surface = withWatchdog({ ...desktop, readClipboard }, selfCommand());
  const simulator = simulatorSource({ desktop: surface, clipboard, stepAside: (areas) => own().stepAside(areas) });
  const remembered = new RememberedStore(home, keychain);
  const supervisor = createSupervisor({
    surface,
    readers,
    others: [browser, simulator],
    ocr,
    imaging: nativeImaging,
    clock: steadyClock(),
    own,
    remembered,
    ownFolder: home,
    privateApps: () => shell.settings().privateApps,
    recordProblem: history.recordProblem,
    settingsProblem: () => shell.settingsProblem(),
  });
  const { door, controls, shutDown, slept } = supervisor;
  history.follow(supervisor);
  collectBetweenCalls(controls);
  const setup = await createSetup({
    home,
    door,
    rehearse: supervisor.rehearse,
    ocr,
    health: () => desktop.health(),
    simulatorProblem: simulator.problem,
    hasStopShortcut: () => shell.hasStopShortcut(),
    gauges: desktop.gauges,
  });
  const keys = {
    anthropic: new StoredKey(home, 'anthropic', () => process.env.ANTHROPIC_BASE_URL),
    'openai-compatible': new StoredKey(home, 'openai-compatible', () => addressOf(shell.settings(), process.env)),
  };
  const runner = new Runner({
    supervisor,
    brains: createBrains(
      process.env,
      (brain) => keys[brain].read(),
      () => shell.settings(),
    ),
    bridge: () => bridgeTo(home),
    chosenBrain: () => shell.settings().brain,
  });
  runner.subscribe(history.recordRun);
  const player = new Player(supervisor).on('played', history.recordPlayed);
  const journals = new Journals(home);
  history.on('removed', () => journals.keepOnly((id) => history.has(id)));
  const rows = new RowsPlayer(player, journals);
  const runOf = async (id: string): Promise<[RunSummary, StoredEvent[]]> => {
    // What a run typed last would otherwise be taken for a password.
    await supervisor.textsDecided();
    return [history.finished(id), (await Array.fromAsync(history.events(id))).flat()];
  };
  const recipeOf = async (id: string): Promise<string> => {
    const [run, { language }] = [await runOf(id), shell.words()];
    return withoutCopiedDefaults(makeRecipe(...run, language), ...run, language);
  };
  const mender = new Mender({
    player,
    recipeOf: async (id) => makeRecipe(...(await runOf(id))),
    storyOf: (id) => history.story(id),
  });
  const schedules = new ScheduleStore({ home, keychain, now: Date.now, chosenBrain: () => shell.settings().brain });
  const scheduler = new Scheduler({
    store: schedules,
    clock: systemClock,
    isLocked: async () => (await desktop.health()).locked,
    onStop: supervisor.onStop,
    run: (schedule, isWanted) => runUnattended(schedule, player, runner, isWanted),
    missed: (miss) => void history.recordMissed({ ...miss, client: { kind: 'app', name: 'Chaperone' } }),
  });
  const shell: Shell = startShell({
    setup,
    controls,
    remembered,
    history,
    runs: { runner, keys },
    recipes: {
      player,
      recipeOf,
      mender,
      files: new RecipeFolder(home),
      record: (language) => teachInApp(supervisor.record, language),
    },
    rows,
    schedules: { store: schedules, scheduler },
    home,
    root,
    tryIt: (language) => tryIt(player, root, language, () => openPractice(home, language)),
  });
  const gateway = await openGateway(door, home, {
    ...setup.services,
    ...historyServices(history, shell.words, recipeOf),
    ...recipeServices(player),
    ...rowServices(rows),
    ...mender.services,
    ...teachingServices(supervisor.record, () => shell.words().language),
    ...scheduleServices(schedules),
    ...runServices(runner),
    ...evalServices({
      runner,
      chosenBrain: () => shell.settings().brain,
      language: () => shell.words().language,
      openStage: (...stage) => openStage(home, () => desktop.front(), ...stage),
    }),
  });

  if (!process.argv.includes(BACKGROUND) && !setup.startedAtLogin) shell.showHome();
  app.on('second-instance', (_event, argv) => argv.includes(BACKGROUND) || shell.showHome());
  powerMonitor.on('suspend', slept).on('resume', slept);
  app.on('activate', () => shell.showHome());
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => app.quit());
  beforeQuitting(app, async () => {
    endWithin(QUIT_SECONDS);
    gateway.close();
    scheduler.close();
    try {
      // Whatever is held must be up before the process goes.
      await shutDown();
      await Promise.all([runner.idle(), browser.close()]);
    } finally {
      shell.close();
      history.close();
      for (const reader of readers) reader.close();
      desktop.close();
      await ocr.close();
    }
  });
}

async function openDesktop(home: string, own: () => OwnInterface): Promise<Desktop> {
  if (process.platform === 'linux') {
    const { openX11 } = await import('./surfaces/desktop/x11/index.ts');
    const { x11Clipboard } = await import('./surfaces/desktop/x11/clipboard.ts');
    const [desktop, lent] = [await openX11(), x11Clipboard()];
    function close(): void {
      void lent.close();
      desktop.close();
    }
    return { ...desktop, clipboard: lent, close };
  }
  if (process.platform !== 'darwin') throw new Error('it runs on macOS, and on Linux with X11');
  const [{ openMacos }, { electronPictures }, { guardAgainstHangs }] = await Promise.all([
    import('./surfaces/desktop/macos/index.ts'),
    import('./surfaces/desktop/macos/electron.ts'),
    import('./surfaces/desktop/macos/hang-guard.ts'),
  ]);
  const mark = guardAgainstHangs(hangFile(home));
  return openMacos({ clipboard, mark, pictures: electronPictures, trayBounds: () => own().trayIcon() });
}
