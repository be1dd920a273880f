// Opens a team's notes in Shaarli.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import type { TestDesktop } from '../../test-support/desktop/desktop.ts';
import { inChromium, newFolder, rowsIn, startPhp, writeFiles, type Take } from './sites.ts';

const SHAARLI = '/usr/share/shaarli';

const WRITE = `require '${SHAARLI}/autoload.php';
  require_once '${SHAARLI}/application/bookmark/LinkUtils.php';
  require_once '${SHAARLI}/application/Utils.php';
  $all = new Shaarli\\Bookmark\\BookmarkArray();
  foreach (json_decode($argv[2], true) as $id => $note) {
    $one = (new Shaarli\\Bookmark\\Bookmark())->setId($id)->setCreated(new DateTime('-' . (30 - $id) . ' days'));
    $one->setTitle($note['title'])->setDescription($note['text'])->setTags($note['tags'])->setPrivate(false)->validate();
    $all[$id] = $one;
  }
  file_put_contents($argv[1], '<?php /* ' . base64_encode(gzdeflate(serialize($all))) . ' */ ?>');`;

const READ = `require '${SHAARLI}/autoload.php';
  foreach (unserialize(gzinflate(base64_decode(substr(file_get_contents($argv[1]), 9, -6)))) as $one)
    $notes[$one->getId()] = ['title' => $one->getTitle(), 'text' => $one->getDescription(), 'tags' => $one->getTags()];
  ksort($notes);
  echo json_encode(array_values($notes));`;

const php = (code: string, ...args: string[]) =>
  execFileSync('php', ['-d', 'display_errors=stderr', '-r', code, ...args], { encoding: 'utf8', stdio: 'pipe' });

/** A team's notes. Without a password, anyone may edit them. */
export async function openNotes(desktop: TestDesktop, take: Take, password = '') {
  const titles = ['Courier rates', 'Meeting rooms', 'Travel policy', 'Printer codes', 'Holiday list', 'Door codes'];
  const notes = rowsIn(take, titles, ['Canteen menu', 'Parking rules']).map((title) => ({
    title,
    text: `Ask the front desk about ${title.toLowerCase()}.`,
    tags: ['office'],
  }));
  const folder = newFolder(desktop);
  const data = join(folder, 'data');
  const files = 'datastore.php ban_file.php updates.txt log.txt update_check.txt history.php'.split(' ');
  const caches = ['raintpl_tmp', 'thumbnails_cache', 'page_cache'];
  const settings = {
    credentials: { login: 'office', salt: 's', hash: createHash('sha1').update(`${password}offices`).digest('hex') },
    general: { title: 'Team notes', timezone: 'UTC', enable_async_metadata: false, retrieve_description: false },
    security: { open_shaarli: !password },
    updates: { check_updates: false },
    thumbnails: { mode: 'none' },
    resource: {
      data_dir: data,
      ...Object.fromEntries(files.map((name) => [name.split('.')[0], join(data, name)])),
      ...Object.fromEntries(caches.map((name) => [name, `${join(data, name)}/`])),
    },
  };
  // Debian's build has no setting for the place of its settings.
  const index = readFileSync(join(SHAARLI, 'index.php'), 'utf8');
  writeFiles(folder, {
    'index.php': index.replace('new ConfigManager()', `new ConfigManager('${data}/config')`),
    'data/config.json.php': `<?php /*\n${JSON.stringify(settings)}\n*/ ?>`,
  });
  for (const name of caches) mkdirSync(join(data, name));
  for (const name of readdirSync(SHAARLI))
    if (name !== 'index.php') symlinkSync(join(SHAARLI, name), join(folder, name));
  const store = join(data, 'datastore.php');
  php(WRITE, store, JSON.stringify(notes));
  const site = await startPhp(desktop, folder, '-d', `session.save_path=${data}`);
  return inChromium(desktop, { ...site, notes, stored: () => JSON.parse(php(READ, store)) });
}
