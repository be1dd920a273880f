import { app, Menu, Tray, type MenuItemConstructorOptions } from 'electron';
import type { TFunction } from 'i18next';
import { join } from 'node:path';
import type { Activity } from '../../src-shared/events.ts';
import type { Rect } from '../../src-shared/geometry.ts';
import type { Section, ShellState } from '../../src-shared/ipc.ts';
import { describeProblems, describeState } from '../../src-shared/messages/describe.ts';
import { plainLine } from '../../src-shared/plain-text.ts';
import { chordLabel, toAccelerator } from '../../src-shared/shortcut.ts';

export interface TrayActions {
  compose(): void;
  showLive(): void;
  showMain(section: Section): void;
  pause(paused: boolean): void;
  stop(): void;
  tryIt(): void;
  record(): void;
  stopRecording(): void;
}

/** A Linux panel that draws the menu itself may never say that it has closed, which would block tasks for good. */
const LINUX_MENU_LAPSE_MS = 60_000;

export class TrayIcon {
  readonly #root: string;
  readonly #actions: TrayActions;
  readonly #tray: Tray;
  #activity: Activity = 'idle';
  /** The menu as it was last built, to spare an open menu from being replaced by its equal. */
  #built = '';
  #openedAt?: number;

  constructor(root: string, actions: TrayActions) {
    this.#root = root;
    this.#actions = actions;
    this.#tray = new Tray(this.#image());
  }

  /** Linux gives an empty rectangle. */
  bounds(): Rect | undefined {
    const bounds = this.#tray.getBounds();
    return bounds.width > 0 ? bounds : undefined;
  }

  /** The GTK menu of an older Linux tray reports nothing. It is a window of our process, which the surface sees. */
  menuOpen(): boolean {
    if (this.#openedAt === undefined) return false;
    return process.platform !== 'linux' || performance.now() - this.#openedAt < LINUX_MENU_LAPSE_MS;
  }

  show(state: ShellState, t: TFunction): void {
    if (state.status.activity !== this.#activity) {
      this.#activity = state.status.activity;
      this.#tray.setImage(this.#image());
    }
    const items = this.#items(state, t);
    if (JSON.stringify(items) === this.#built) return;
    this.#built = JSON.stringify(items);
    const menu = Menu.buildFromTemplate(items);
    menu.on('menu-will-show', () => (this.#openedAt = performance.now()));
    menu.on('menu-will-close', () => (this.#openedAt = undefined));
    this.#tray.setContextMenu(menu);
    this.#tray.setToolTip(`Chaperone: ${items[0]?.label}`);
  }

  close(): void {
    this.#tray.destroy();
  }

  #image(): string {
    const suffix = process.platform === 'darwin' ? 'Template' : '';
    return join(this.#root, 'assets/tray', `${this.#activity}${suffix}.png`);
  }

  #items(state: ShellState, t: TFunction): MenuItemConstructorOptions[] {
    const { status, tryIt } = state;
    const actions = this.#actions;
    const item = (label: string, act: () => void): MenuItemConstructorOptions => ({
      label,
      click: () => {
        this.#openedAt = undefined;
        act();
      },
    });
    const holder = status.paused ? undefined : status.holder;
    // A menu reads a single ampersand as the mark of an access key.
    const name = holder && plainLine(holder.client.name, 28).replaceAll('&', '&&');
    const troubled = state.brokenSettings !== undefined || describeProblems(t, state).length > 0;
    return [
      { label: describeState(t, status), enabled: false },
      { label: holder ? t('tray.holder', { name }) : t('common.noHolder'), enabled: false },
      { ...item(t('tray.problem'), () => actions.showMain('settings')), visible: troubled },
      { type: 'separator' },
      item(t(state.run?.question === undefined ? 'runs.newTask' : 'runs.reply'), () => actions.compose()),
      item(t('live.title'), () => actions.showLive()),
      item(t(status.paused ? 'common.resume' : 'common.pause'), () => actions.pause(!status.paused)),
      withShortcut(
        item(t('tray.stop'), () => actions.stop()),
        state,
      ),
      { type: 'separator' },
      status.recording
        ? item(t('recording.stop'), () => actions.stopRecording())
        : item(t('recording.menu'), () => actions.record()),
      { ...item(t('common.tryIt'), () => actions.tryIt()), enabled: tryIt !== 'running' },
      item(t('tray.open'), () => actions.showMain('home')),
      item(t('history.title'), () => actions.showMain('history')),
      item(t('setup.menu'), () => actions.showMain('setup')),
      item(t('tray.settings'), () => actions.showMain('settings')),
      { type: 'separator' },
      item(t('tray.quit'), () => app.quit()),
    ];
  }
}

/** A GTK tray menu cannot show an accelerator, so on Linux the shortcut is part of the label. */
function withShortcut(item: MenuItemConstructorOptions, { stopShortcut, mac }: ShellState): MenuItemConstructorOptions {
  if (!stopShortcut) return item;
  if (mac) return { ...item, accelerator: toAccelerator(stopShortcut) };
  return { ...item, label: `${item.label} (${chordLabel(stopShortcut, mac)})` };
}
