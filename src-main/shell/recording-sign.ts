import { screen } from 'electron';
import type { Status } from '../../src-shared/events.ts';
import { bottom, type Point } from '../../src-shared/geometry.ts';
import { FLOATING, Page } from './page.ts';
import { keepInside } from './placement.ts';

const SIZE = { width: 440, height: 52 };
const MARGIN = 16;

/** The sign that is on the screen for as long as the person is being recorded. Closing it stops the recording. */
export class RecordingSign {
  readonly page: Page;
  #isWanted = false;

  constructor(root: string, stop: () => void) {
    this.page = new Page('recording', root, { ...FLOATING, ...SIZE });
    this.page.on('ready', () => this.#reveal());
    this.page.on('dismissed', stop);
  }

  get isShowing(): boolean {
    return this.page.window?.isVisible() ?? false;
  }

  follow({ prompt, recording }: Status): void {
    this.#isWanted = recording !== undefined;
    // The page loads while the person reads the prompt, so that it shows as they answer.
    if (recording || prompt?.kind === 'record') this.page.open();
    else this.page.close();
    this.#reveal();
  }

  /** It can be dragged aside, and never off the screen. */
  moveTo(corner: Point): void {
    const { workArea } = screen.getDisplayNearestPoint(screen.getCursorScreenPoint());
    this.page.window?.setBounds(keepInside({ ...corner, ...SIZE }, workArea));
  }

  #reveal(): void {
    const { window } = this.page;
    if (!window || !this.#isWanted || window.isVisible()) return;
    const { workArea } = screen.getDisplayNearestPoint(screen.getCursorScreenPoint());
    const x = workArea.x + Math.round((workArea.width - SIZE.width) / 2);
    window.setBounds({ x, y: bottom(workArea) - SIZE.height - MARGIN, ...SIZE });
    window.showInactive();
  }
}
