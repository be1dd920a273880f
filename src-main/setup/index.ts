import { app, clipboard, nativeImage } from 'electron';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Client } from '../../src-shared/events.ts';
import type { MacGauges } from '../../src-shared/probes.ts';
import {
  isBlocking,
  isPassing,
  reportLine,
  type Finding,
  type Need,
  type SetupAction,
  type SetupState,
} from '../../src-shared/setup.ts';
import type { Services } from '../gateway/service.ts';
import { BACKGROUND_CHECK, CHECKS } from '../self-check/checks.ts';
import { CONFIRM_CHECK, FORM_CHECKS } from '../self-check/form-checks.ts';
import { BROWSER_CHECK, macChecks } from '../self-check/mac-checks.ts';
import { openOnDesktop } from '../self-check/on-desktop.ts';
import { serveToSimulator } from '../self-check/on-simulator.ts';
import { runProbes } from '../self-check/run-probes.ts';
import { runSuite } from '../self-check/suite.ts';
import type { CheckPage } from '../self-check/trial.ts';
import { selfCommand } from '../self-command.ts';
import { root } from '../self.ts';
import { explain } from '../supervisor/blocked.ts';
import type { Door, Supervisor } from '../supervisor/supervisor.ts';
import type { Health } from '../surfaces/surface.ts';
import type { Ocr } from '../vision/ocr/index.ts';
import { clientSetups } from './clients.ts';
import { CommandLine } from './command-line.ts';
import { examine } from './doctor.ts';
import { lastHang } from './hang.ts';
import { cliProgram, describeSystem, openPlatform } from './here.ts';
import { isTemporaryPlace } from './place.ts';
import { Skill } from './skill.ts';

export interface SetupOptions {
  home: string;
  door: Door;
  rehearse: Supervisor['rehearse'];
  ocr: Ocr;
  health(this: void): Promise<Health>;
  hasStopShortcut(this: void): boolean;
  /** Only a Mac has them. */
  gauges?: MacGauges;
  /** Why there is no Simulator to check, if there is none. */
  simulatorProblem(this: void): Promise<string | undefined>;
}

export interface Setup {
  read(this: void): Promise<SetupState>;
  /** Gives the reason if it fails. */
  act(this: void, action: SetupAction): Promise<string | undefined>;
  /** Runs the self-check, whose outcome `read` gives from then on. */
  selfCheck(this: void): Promise<void>;
  /** Whether to open on Setup: the first time that this is asked, and whenever tasks cannot work. */
  isDue(): Promise<boolean>;
  /** The doctor tells of it from then on. */
  noteRefusedNotification(this: void): void;
  startedAtLogin: boolean;
  services: Services;
}

export async function createSetup({
  home,
  door,
  rehearse,
  ocr,
  health,
  hasStopShortcut,
  gauges,
  simulatorProblem,
}: SetupOptions): Promise<Setup> {
  const platform = await openPlatform(health);
  const commandLine = new CommandLine(cliProgram(), homedir(), process.env.PATH);
  const skill = new Skill(root, cliProgram(), homedir());
  const clients = clientSetups(cliProgram(), process.platform === 'darwin', process.env);
  let selfCheck: SetupState['selfCheck'];
  let isChecking = false;
  let hasRefusedNotification = false;

  /** The person is at the screen whenever Setup asks, which a task's first capture cannot count on. */
  function needsNow(which?: 'required'): Promise<Need[]> {
    platform.prepare?.(join(home, 'capture-asked')).catch((error: unknown) => console.error(error));
    return platform.needs(which);
  }

  async function* doctor(): AsyncGenerator<Finding> {
    const image = nativeImage.createFromBuffer(readFileSync(join(root, 'assets/ocr-sample.png')));
    const sample = { ...image.getSize(), data: image.toBitmap() };
    yield* await examine({
      needs: await platform.needs(),
      health: await health(),
      ocr,
      sample,
      hasStopShortcut: hasStopShortcut(),
      hasRefusedNotification,
      hang: lastHang(home),
    });
  }

  async function* fullCheck(client: Client, signal: AbortSignal): AsyncGenerator<Finding> {
    if (isChecking) throw new Error('A self-check is already running');
    isChecking = true;
    try {
      if (process.platform === 'darwin' && !(yield* runProbes(selfCommand(), signal))) {
        yield { name: 'The other checks, which would make that call in the app itself', state: 'not-run' };
        return;
      }
      yield* doctor();
      yield* checkSimulator(client, signal);
      if (gauges) {
        const openPage = async (): Promise<CheckPage> => ({ on: 'browser', heard: [], close() {} });
        yield* runSuite({ door, client, checks: [BROWSER_CHECK], openPage, signal });
      }
      const checks = [...CHECKS, ...FORM_CHECKS, BACKGROUND_CHECK, ...(gauges ? macChecks(gauges) : []), CONFIRM_CHECK];
      yield* runSuite({ door, client, checks, openPage: () => openOnDesktop(home, rehearse), signal });
    } finally {
      isChecking = false;
    }
  }

  async function* checkSimulator(client: Client, signal: AbortSignal): AsyncGenerator<Finding> {
    const problem = await simulatorProblem();
    if (problem === undefined) {
      const { page, checks } = await serveToSimulator(join(root, 'out/renderer'));
      yield* runSuite({ door, client, checks, openPage: async () => page, signal });
    } else if (process.platform === 'darwin') yield { name: 'Simulator not checked', state: 'note', detail: problem };
  }

  async function perform(action: SetupAction): Promise<void> {
    if (action.type === 'allow' || action.type === 'reset') await platform.grant?.(action);
    else if (action.type === 'login') platform.login.set(action.on);
    else if (action.type === 'copy') await clipboard.writeText(action.text);
    else if (action.type === 'install') commandLine.install();
    else if (action.type === 'install-skill') skill.install();
    else {
      app.relaunch({ args: selfCommand().args });
      app.quit();
    }
  }

  return {
    read: async () => ({
      needs: await needsNow(),
      listedAs: platform.listedAs,
      mustMove: process.platform === 'darwin' && isTemporaryPlace(process.execPath),
      clients,
      commandLine: commandLine.read(),
      skill: skill.read(),
      login: platform.login.read(),
      selfCheck,
    }),
    act: (action) => perform(action).then(() => undefined, explain),
    async selfCheck() {
      selfCheck = 'running';
      const lines: string[] = [];
      const findings = fullCheck({ kind: 'app', name: 'Chaperone' }, new AbortController().signal);
      const passed = await report(findings, (line) => lines.push(line));
      selfCheck = { passed, report: lines.join('\n') };
    },
    async isDue() {
      const mark = join(home, 'setup-shown');
      if (existsSync(mark)) return (await needsNow('required')).some(isBlocking);
      writeFileSync(mark, '');
      return true;
    },
    noteRefusedNotification: () => (hasRefusedNotification = true),
    startedAtLogin: platform.login.startedUs(),
    services: {
      doctor: (_, { progress }) => report(doctor(), progress),
      // It asks as every shell does, so that it cannot be used to prompt again after a refusal.
      'self-check': (_, { progress, signal }) => report(fullCheck({ kind: 'shell', name: 'shell' }, signal), progress),
    },
  };
}

/** Prints each finding as it comes. True if all are well. */
async function report(findings: AsyncIterable<Finding>, print: (line: string) => void): Promise<boolean> {
  // An error's words may hold a path, and with it the person's name.
  const tell = (finding: Finding): void => print(reportLine(finding).replaceAll(`${homedir()}/`, '~/'));
  print(describeSystem());
  let passed = true;
  try {
    for await (const finding of findings) {
      tell(finding);
      passed &&= isPassing(finding);
    }
    return passed;
  } catch (error) {
    tell({ name: 'The checks broke off', state: 'failed', detail: explain(error) });
    return false;
  }
}
