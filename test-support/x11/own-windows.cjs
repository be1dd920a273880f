// An Electron app with one window of each kind that Chaperone shows, and a tray icon with a menu.
const { app, BrowserWindow, Menu, nativeImage, Tray } = require('electron');

void app.whenReady().then(() => {
  const open = (x, options) => new BrowserWindow({ x, y: 60, width: 120, height: 80, frame: false, ...options });
  open(20, { title: 'Plain' });
  open(160, { title: 'Unfocusable', focusable: false });
  open(300, { title: 'Marker', focusable: false }).setIgnoreMouseEvents(true);
  globalThis.tray = new Tray(nativeImage.createFromBitmap(Buffer.alloc(22 * 22 * 4, 255), { width: 22, height: 22 }));
  globalThis.tray.setContextMenu(Menu.buildFromTemplate([{ label: 'Stop' }]));
});
