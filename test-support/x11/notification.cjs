// A window of the type that notification services use, alone or as an ordinary app's pop-up.
const { app, BrowserWindow } = require('electron');

void app.whenReady().then(() => {
  const open = (x, options) => new BrowserWindow({ x, y: 60, width: 120, height: 80, frame: false, ...options });
  if (process.argv.includes('--with-window')) open(20, { title: 'Plain' });
  open(160, { title: 'Notice', type: 'notification' });
});
