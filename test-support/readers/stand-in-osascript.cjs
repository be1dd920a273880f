// A stand-in for osascript. It runs the script that it is given against made-up browsers, and so proves what we send
// and how we read the reply, not what macOS does. A tab's JavaScript runs in a real Chromium, which the test serves.
const { execFileSync } = require('node:child_process');
const { readFileSync } = require('node:fs');
const { runInNewContext } = require('node:vm');

const [scenePath, ...args] = process.argv.slice(2);
if (args.join(' ') !== '-l JavaScript -') throw new Error(`Unexpected arguments: ${args.join(' ')}`);
const scene = JSON.parse(readFileSync(scenePath, 'utf8'));
const fail = (errorNumber) => {
  throw Object.assign(new Error('오류가 발생했습니다.'), { errorNumber });
};

function evaluate(window, javascript) {
  if (window.errorNumber) fail(window.errorNumber);
  const post = `fetch(process.argv[1], { method: 'POST', body: fs.readFileSync(0) }).then((r) => r.text()).then(console.log)`;
  return execFileSync(process.execPath, ['-e', post, window.page], { input: javascript, encoding: 'utf8' });
}

function Application(pid) {
  if (typeof pid !== 'number') throw new Error('An app that is addressed by name would be launched.');
  const windows = () => (pid === scene.pid ? scene.windows : fail(-600));
  const common = (window) => ({ name: () => window.name, bounds: () => window.bounds });
  if (scene.isSafari) {
    return {
      windows: () => windows().map((window) => ({ ...common(window), currentTab: () => window })),
      doJavaScript: (javascript, where) => evaluate(where.in, javascript),
    };
  }
  const tabOf = (window) => ({ execute: ({ javascript }) => evaluate(window, javascript) });
  return { windows: () => windows().map((window) => ({ ...common(window), activeTab: () => tabOf(window) })) };
}

// Latin-1 both ways spoils any text that was not escaped.
process.stdout.write(`${runInNewContext(readFileSync(0, 'latin1'), { Application })}\n`, 'latin1');
