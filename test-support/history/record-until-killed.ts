// Runs the real supervisor and the real store on a simulated screen until it is killed. Each press and each reply is
// noted in the witness file, outside the store, as the screen and the client would have known it.
import { hash, randomBytes } from 'node:crypto';
import { appendFileSync } from 'node:fs';
import { createWorld } from '../supervisor/world.ts';
import { History } from '../../src-main/history/history.ts';
import { pictureOf } from './runs.ts';

const [home, witness, name] = process.argv.slice(2);
function note(fact) {
  appendFileSync(witness, `${JSON.stringify(fact)}\n`);
  console.log('noted');
}

const history = new History(home);
const imaging = { encode: () => pictureOf(randomBytes(60_000)) };
const world = createWorld({ recordProblem: history.recordProblem, imaging });
history.follow(world);
const client = await world.operator(name);
world.screen.hook = (what) => what.startsWith('down') && note({ press: what });

note({ run: client.session.task.id });
for (;;) {
  const call = client.do([
    { action: 'click', at: [10, 10] },
    { action: 'key', key: 'left' },
    { action: 'click', at: [20, 20] },
  ]);
  void call.then(({ result, picture }) => note({ frameId: result.frameId, picture: hash('sha256', picture.data) }));
  await world.finish(call);
}
