import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { TestDesktop } from './desktop.ts';

const FONTS = `<fontconfig><match>
  <test name="family" qual="first" compare="contains" ignore-blanks="true"><string>Sans</string></test>
  <test name="family" qual="first" compare="not_contains"><string>CJK</string></test>
  <edit name="family" mode="prepend" binding="strong"><string>Inter</string><string>Noto Sans CJK KR</string></edit>
</match><match target="font"><edit name="rgba"><const>none</const></edit></match></fontconfig>`;

const FRAME = `border.color: #b9bcc6
padding.height: 6
window.client.padding.width: 0
window.handle.width: 0
window.label.text.justify: center
window.*.title.bg: flat solid
window.*.title.bg.color: #ececf0
window.*.label.bg: parentrelative
window.*.label.text.color: #1d1d1f
window.*.button.*.bg: parentrelative
window.*.button.*.image.color: #8a8a93`;

/** Mousepad warns of the root account, which a container has. */
const NO_WARNING = 'window > box > widget > label { opacity: 0; font-size: 1px; }';

/** Gives the bare test desktop a backdrop, a system font and plain window frames. */
export async function dress(desktop: TestDesktop) {
  // The home folder's theme takes the place of openbox's default one.
  for (const [file, text] of [
    ['.config/fontconfig/fonts.conf', FONTS],
    ['.config/gtk-3.0/gtk.css', NO_WARNING],
    ['.themes/Clearlooks/openbox-3/themerc', FRAME],
  ]) {
    const path = join(desktop.env.HOME, file);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
  await desktop.run('openbox', '--reconfigure');
  await desktop.run('xsetroot', '-solid', '#5b6f94');
}
