// Hosts cua-driver in a process of its own, on the benchmark's desktop. It is timed in here, so it pays for no transport.
import { join } from 'node:path';

const { CuaDriver } = await import(join(process.argv[2], 'node_modules/@trycua/cua-driver/dist/index.js'));
const driver = CuaDriver.create(undefined);

process.on('message', async (calls: [string, object][]) => {
  const start = performance.now();
  let result;
  for (const [name, input] of calls) {
    result = await driver.callTool(name, JSON.stringify(input));
    if (result.isError) throw new Error(result.text);
  }
  process.send({
    ms: performance.now() - start,
    pictures: result.images.length,
    data: JSON.parse(result.structuredJson ?? 'null'),
  });
});
process.on('disconnect', () => process.exit());
