// A process that opens a page in the background browser, holds its first write for ever, and then tells its parent the
// browser's folder, so that the parent can kill it.
import { openSurface } from './surface.ts';

const { surface, folder } = await openSurface();
surface.writes.hold(() => new Promise(() => process.send(folder)));
await surface.openUrl(process.argv[2], new AbortController().signal);
