// The real Thunderbird in a throw-away profile, whose only server is a stand-in on this computer.
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { end, type TestDesktop } from './desktop.ts';
import { frontWindowTitled } from './office.ts';

const SETTINGS = {
  'mail.accountmanager.accounts': 'account1,account2',
  'mail.accountmanager.defaultaccount': 'account1',
  'mail.accountmanager.localfoldersserver': 'server2',
  'mail.account.account1.server': 'server1',
  'mail.account.account1.identities': 'id1',
  'mail.account.account2.server': 'server2',
  'mail.server.server1.type': 'pop3',
  'mail.server.server1.hostname': '127.0.0.1',
  'mail.server.server1.userName': 'me',
  'mail.server.server1.directory-rel': '[ProfD]Mail',
  'mail.server.server1.login_at_startup': false,
  'mail.server.server1.check_new_mail': false,
  'mail.server.server2.type': 'none',
  'mail.server.server2.hostname': 'Local Folders',
  'mail.server.server2.userName': 'nobody',
  'mail.identity.id1.useremail': 'me@example.test',
  'mail.identity.id1.smtpServer': 'smtp1',
  'mail.identity.id1.valid': true,
  'mail.identity.id1.fcc': false,
  'mail.smtpservers': 'smtp1',
  'mail.smtpserver.smtp1.hostname': '127.0.0.1',
  'mail.smtpserver.smtp1.authMethod': 1,
  'mail.shell.checkDefaultClient': false,
  'mail.rights.version': 1,
  'mail.inappnotifications.enabled': false,
  'mailnews.start_page.enabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'network.dns.disabled': true,
  'network.manage-offline-status': false,
  'offline.autoDetect': false,
};

/** Takes every mail, and keeps all that the sender said. */
async function standInSmtp() {
  const mails: string[] = [];
  const server = createServer((socket) => {
    let [said, isInData] = ['', false];
    socket.on('error', () => socket.destroy()).write('220 stand-in\r\n');
    createInterface({ input: socket, crlfDelay: Infinity }).on('line', (line) => {
      said += `${line}\n`;
      if (isInData && line !== '.') return;
      if (isInData) mails.push(said);
      isInData = line === 'DATA';
      socket.write(isInData ? '354 go on\r\n' : '250 ok\r\n');
    });
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return { mails, port: (server.address() as AddressInfo).port };
}

/** With a `draft`, in the words of Thunderbird's -compose option, it opens on that. `inbox` has subjects. */
export async function openThunderbird(
  desktop: TestDesktop,
  { draft = '', inbox = [] as string[], tree = true, asksBeforeSending = false } = {},
) {
  const { mails, port } = await standInSmtp();
  const profile = mkdtempSync(join(desktop.folder, 'thunderbird-'));
  const settings = Object.entries({
    ...SETTINGS,
    'mail.warn_on_send_accel_key': asksBeforeSending,
    'mail.smtpserver.smtp1.port': port,
    'mail.server.server1.port': port,
  });
  writeFileSync(
    join(profile, 'user.js'),
    settings.map((pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});`).join('\n'),
  );
  const folders = join(profile, 'Mail');
  mkdirSync(folders, { recursive: true });
  const letters = inbox.map((subject) => `From - \nFrom: Kim <kim@example.test>\nSubject: ${subject}\n\nHello\n\n`);
  writeFileSync(join(folders, 'Inbox'), letters.join(''));
  const args = ['--profile', profile, ...(draft ? ['-compose', draft] : [])];
  const process = desktop.spawn('thunderbird', args, { GNOME_ACCESSIBILITY: tree ? '1' : '0' });
  const id = await frontWindowTitled(desktop, draft ? 'Write:' : 'Thunderbird');
  return { id, mails, folders, process, close: () => end(process) };
}
