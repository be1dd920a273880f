// Serves an office's DokuWiki.
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '../../test-support/app/fixtures.ts';
import type { TestDesktop } from '../../test-support/desktop/desktop.ts';
import { newFolder, rowsIn, startPhp, writeFiles, type Take } from './sites.ts';

const FOLDERS = 'attic cache index locks log media media_attic media_meta meta tmp'.split(' ');

export async function startWiki(desktop: TestDesktop, take: Take) {
  const topics = rowsIn(take, ['parking', 'printers', 'holidays', 'visitors'], ['lockers', 'catering']);
  const notices = rowsIn(take, ['The lift is serviced on Monday.', 'Badges are renewed in May.'], ['Lunch is at one.']);
  const pages: Record<string, string> = {
    start: `====== Office wiki ======\n\n[[notices]]\n\n${notices.join('\n\n')}\n`,
    notices: `====== Notices ======\n\n${notices.join('\n\n')}\n`,
    ...Object.fromEntries(topics.map((topic) => [topic, `====== ${topic} ======\n\nAsk the desk about ${topic}.\n`])),
  };
  const folder = newFolder(desktop);
  const data = join(folder, 'data');
  writeFiles(folder, {
    ...Object.fromEntries(Object.entries(pages).map(([name, text]) => [`data/pages/${name}.txt`, text])),
    'local.php': `<?php $conf['savedir'] = '${data}'; $conf['title'] = 'Office'; $conf['updatecheck'] = 0;
      $conf['useacl'] = 0; $conf['dnslookups'] = 0;`,
    'first.php': `<?php define('DOKU_CONF', '${folder}/');`,
  });
  for (const name of FOLDERS) mkdirSync(join(data, name));
  const flags = ['-d', `auto_prepend_file=${folder}/first.php`];
  await desktop.run('php', ...flags, '/usr/share/dokuwiki/bin/indexer.php', '-q');
  const site = await startPhp(desktop, '/usr/share/dokuwiki', ...flags);
  const filesIn = (name: string) =>
    Object.fromEntries(
      readdirSync(join(data, name)).map((file) => [file, readFileSync(join(data, name, file), 'utf8').trim()]),
    );
  const expectAdded = (page: string, line: string) =>
    expect(filesIn('pages')).toEqual(
      Object.fromEntries(
        Object.entries(pages).map(([name, text]) => [`${name}.txt`, name === page ? `${text}\n${line}` : text.trim()]),
      ),
    );
  return { ...site, data, filesIn, expectAdded };
}
