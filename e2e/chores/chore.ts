// A chore is shown once by the simulated person, and its recipe is then played unedited with other values.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseRecipe } from '../../src-main/runs/recipes/format.ts';
import { expect, test as base } from '../../test-support/app/fixtures.ts';
import { Teacher } from '../../test-support/app/teacher.ts';
import { until, type TestDesktop } from '../../test-support/desktop/desktop.ts';
import { startHangul } from '../../test-support/desktop/hangul.ts';
import { boundsIn, confirmEach } from '../../test-support/jobs/job.ts';

type Values = Record<string, string>;

interface Stage {
  /** The window in which the chore begins. It is moved and resized before the play. */
  id: string;
  close(): Promise<unknown>;
}

export interface Chore<Opened extends Stage> {
  /** What the person types or picks as they show it, and what they want of the play. `password` is the one secret. */
  values: Record<string, [shown: string, played: string]>;
  /** Opens the programs on fresh data, once for each take. */
  open(desktop: TestDesktop, take: 'shown' | 'played'): Promise<Opened>;
  show(teacher: Teacher, values: Values, stage: Opened): Promise<void>;
  /** Throws unless the chore has been done with these values, and nothing else has. It is tried for some seconds. */
  check(values: Values, stage: Opened): unknown;
}

const test = base.extend({ settings: { showLiveView: false } });

export function chore<Opened extends Stage>(name: string, { values, open, show, check }: Chore<Opened>) {
  const shown = Object.fromEntries(Object.entries(values).map(([key, [first]]) => [key, first]));
  const holds = (wanted: Values, stage: Opened) => expect(() => check(wanted, stage)).toPass({ timeout: 8_000 });

  test(name, async ({ desktop, person, app, viewer, cli }, info) => {
    await startHangul(desktop, 'latin');
    Object.assign(desktop.env, { GTK_IM_MODULE: 'ibus', QT_IM_MODULE: 'ibus' });
    const first = await open(desktop, 'shown');
    const eyes = await viewer();
    const teacher = new Teacher(person, eyes, app);
    // Proves a new chore's script, and tells its author nothing of the recorder.
    if (process.env.REHEARSE) {
      await expect(async () => check(shown, first)).rejects.toThrow();
      await show(teacher, shown, first);
      return holds(shown, first);
    }

    const file = join(desktop.folder, 'chore.yaml');
    const recorded = cli('record', file);
    await app.answer('Start recording');
    await app.window('recording');
    await show(teacher, shown, first);
    await holds(shown, first);
    await app.press('recording', 'Stop recording');
    expect(await recorded).toMatchObject({ code: 0 });
    await teacher.switchToLatin();
    await eyes.close();
    await first.close();
    const source = await desktop.run('cat', file);
    writeFileSync(info.outputPath('recipe.yaml'), source);

    const { inputs, lacking, unread } = inputsFor(source, values, teacher.typed);
    const wanted = Object.fromEntries(
      Object.entries(values).map(([key, pair]) => [key, pair[+!lacking.includes(key)]]),
    );
    const second = await open(desktop, 'played');
    await moveAsFarAsItGoes(desktop, second.id);
    const playing = cli('play', file, ...inputs.flatMap((input) => ['--set', input]), '--json');
    const asked = [];
    // A recipe that lacks a value is refused before any prompt.
    const allowing = app.answer('Allow viewing').then(() => app.answer('Allow operating'));
    await Promise.race([playing, allowing]);
    allowing.catch(() => {});
    const { json, stderr } = await confirmEach(app, playing, asked);
    const fault = json?.outcome === 'done' ? await holds(wanted, second).catch((error) => error) : undefined;

    const ofDone = fault ? 'wrong' : lacking.length > 0 ? 'fixed' : unread > 0 ? 'unread' : 'right';
    const outcome = json?.outcome === 'done' ? ofDone : 'stopped';
    console.log(`${outcome}: ${name} (${asked.length} Confirms)`);
    const why = {
      stopped: JSON.stringify(json?.block ?? stderr),
      wrong: fault?.message,
      unread: 'It worked, but asks for what it could not read.',
      fixed: `No input: ${lacking.join()}`,
    };
    expect(outcome, `${why[outcome]}\n${source}`).toBe('right');
    await second.close();
  });
}

/** Some windows have a least size, or only one. */
async function moveAsFarAsItGoes(desktop: TestDesktop, id: string) {
  const { x, y, width, height } = boundsIn(1);
  const place = () => desktop.run('xdotool', 'getwindowgeometry', id);
  const before = await place();
  await desktop.run('wmctrl', '-ir', id, '-b', 'remove,maximized_vert,maximized_horz');
  await until('the window to move', async () => {
    await desktop.run('wmctrl', '-ir', id, '-e', `0,${x},${y},${width},${height}`);
    return (await place()) !== before;
  });
}

/** What a person would enter for the play: each default, with the new values where the shown ones stand. */
function inputsFor(source: string, values: Chore<Stage>['values'], typed: string[]) {
  const pairs = Object.entries(values).toSorted(([, a], [, b]) => b[0].length - a[0].length);
  const escaped = pairs.map(([, [shown]]) =>
    shown.replaceAll(/[^\p{L}\p{N}\s]/gu, (sign) => `\\u{${sign.codePointAt(0).toString(16)}}`),
  );
  const anyShown = new RegExp(`(?<![\\p{L}\\p{N}])(?:${escaped.join('|') || '(?!)'})(?![\\p{L}\\p{N}])`, 'gu');
  const used = new Set<string>();
  const swapped = (text: string) => {
    const [key, [, played]] = pairs.find(([, [shown]]) => shown === text);
    used.add(key);
    return played;
  };
  const all = Object.entries(parseRecipe(source).inputs);
  const defaults = all.flatMap(([, input]) => input.default ?? []);
  // A recipe asks for the password, and for any other typing that no field showed.
  const missing = typed.filter((text) => !defaults.some((each) => each.includes(text)));
  const asked = all.filter(([, input]) => input.default === undefined).length;
  const inputs = all.map(
    ([name, input]) => `${name}=${(input.default ?? missing.shift() ?? '').replaceAll(anyShown, swapped)}`,
  );
  const lacking = Object.keys(values).filter((key) => !used.has(key));
  return { inputs, lacking, unread: asked - Number('password' in values) };
}
