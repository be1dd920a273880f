// What a page may load and do: our own files, and nothing else.
import { app, Menu, net, protocol, session } from 'electron';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

const SCHEME = 'chaperone';
export const PAGE_URL = `${SCHEME}://app/index.html`;

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self' data:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

/** Must be called before the app is ready. */
export function confinePages(): void {
  // Chromium's own sandbox cannot start as root, where the app is run with this switch. Pages still get no Node.
  if (!app.commandLine.hasSwitch('no-sandbox')) app.enableSandbox();
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true } }]);

  // The default menu leads to the developer tools. A Mac needs some menu for Copy and Close to have their keys.
  const macMenu = () => Menu.buildFromTemplate([{ role: 'appMenu' }, { role: 'fileMenu' }, { role: 'editMenu' }]);
  Menu.setApplicationMenu(null);
  if (process.platform === 'darwin') void app.whenReady().then(() => Menu.setApplicationMenu(macMenu()));

  app.on('session-created', (created) => {
    // A session downloads a dictionary for each of its languages, even with the checker off.
    created.setSpellCheckerLanguages([]);
    created.setSpellCheckerEnabled(false);
    created.setPermissionCheckHandler(() => false);
    created.setPermissionRequestHandler((_contents, _permission, allow) => allow(false));
    created.on('will-download', (event) => event.preventDefault());
  });
  app.on('web-contents-created', (_event, contents) => {
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
    contents.on('will-frame-navigate', (event) => event.preventDefault());
  });
}

/** Serves the built renderer in `folder`. Returns a function that ends this. */
export function servePages(folder: string): () => void {
  const pages = session.defaultSession.protocol;
  pages.handle(SCHEME, async ({ url }) => {
    // The URL parser has resolved every "..", and the path is not decoded, so it stays inside the folder.
    const file = await net.fetch(pathToFileURL(join(folder, new URL(url).pathname)).href);
    const headers = new Headers(file.headers);
    headers.set('Content-Security-Policy', POLICY);
    return new Response(file.body, { headers });
  });
  return () => pages.unhandle(SCHEME);
}
