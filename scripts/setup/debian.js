import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { fail, run } from './run.js';

/** What the app needs to run. */
export const RUNTIME =
  'libgtk-3-0 libnss3 libasound2 libgbm1 libxtst6 libxi6 libxss1 libxres1 libglib2.0-bin xdg-utils fonts-noto-cjk'.split(
    ' ',
  );

/** What a private desktop needs. */
export const DESKTOP =
  'xvfb xauth openbox dbus dbus-x11 at-spi2-core trayer x11-utils x11-xkb-utils imagemagick fonts-dejavu-core fonts-noto-color-emoji'.split(
    ' ',
  );

/** What makes a private desktop fit for pictures. */
export const DRESS = ['fonts-inter', 'x11-xserver-utils'];

/** The real apps and tools that the tests operate, and a compiler for the macOS stand-in. */
export const TEST_APPS =
  'mousepad galculator featherpad gnome-text-editor thunar adwaita-icon-theme libreoffice-calc libreoffice-writer libreoffice-gtk3 libjs-jquery-ui libjs-codemirror lxterminal chromium chromium-l10n firefox-esr thunderbird xfwm4 wmctrl xdotool xinput xclip ibus ibus-hangul ibus-gtk3 gnome-keyring i3lock x11-xserver-utils python3-gi gcc libc6-dev'.split(
    ' ',
  );

/** The desktop programs of the office chores, and the tools that read what they save. */
const DESK_APPS =
  'abiword atril engrampa file-roller geany gedit gnote gnumeric homebank ibus-gtk libatk-adaptor libgail-common l3afpad libreoffice-impress mate-calc meld nautilus osmo pcmanfm pcmanfm-qt pdfarranger pluma poppler-utils qpdfview sqlitebrowser unzip viewnior xarchiver xournalpp zim zip'.split(
    ' ',
  );

/** The web apps and widgets among the chores' programs. With php-cgi, apt brings no Apache. */
const WEB_APPS =
  'php-cgi php8.2-cgi php-cli php-sqlite3 php-xml php-mbstring sqlite3 dokuwiki adminer phpliteadmin python3-django fossil jupyter-notebook hledger-web libjs-bootstrap5 libjs-select2.js libjs-chosen libjs-jquery-datatables ckeditor libjs-jquery-selectize.js libjs-dropzone libjs-jquery-jstree python3-radicale shaarli libjs-jquery-tablesorter libjs-nouislider libjs-jquery-timepicker'.split(
    ' ',
  );

/** The further programs in which `npm run chores` records. */
export const CHORE_APPS = [...WEB_APPS, ...DESK_APPS];

/**
 * Installs those of these Debian packages that are missing. Does nothing on other systems.
 * @param {string[]} packages
 */
export function installDebianPackages(packages) {
  if (!existsSync('/etc/debian_version')) return;
  const listing = spawnSync('dpkg-query', ['-W', '-f', '${db:Status-Status} ${Package} ${Provides}\n'], {
    encoding: 'utf8',
  }).stdout;
  const present = new Set(listing.split('\n').flatMap((row) => (row.startsWith('installed ') ? row.split(/,? /) : [])));
  const missing = packages.filter((name) => !present.has(name));
  if (missing.length === 0) return;

  const isRoot = process.getuid?.() === 0;
  if (!isRoot && !process.stdin.isTTY && spawnSync('sudo', ['-n', 'true']).status !== 0) {
    fail(`Some packages are missing. Install them with:\n  sudo apt-get install ${missing.join(' ')}`);
  }
  console.log(`Installing ${missing.join(', ')}`);
  const [command, ...apt] = [...(isRoot ? [] : ['sudo']), 'env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq'];
  run(command, [...apt, 'update']);
  run(command, [...apt, 'install', '-y', '--no-install-recommends', '-o', 'Dpkg::Use-Pty=0', ...missing]);
}
