import { once } from 'node:events';
import { chmodSync, mkdirSync, rmSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { LIMITS } from '../../src-shared/protocol/limits.ts';
import type { Door } from '../supervisor/supervisor.ts';
import { socketPath } from './home.ts';
import { ClientHandler, turnAway } from './client-handler.ts';
import { PictureFiles } from './picture-files.ts';
import type { Services } from './service.ts';

export interface Gateway {
  close(): void;
}

/** Listens on the socket. The caller is the only app with this home, so a socket file that is there is stale. */
export async function openGateway(door: Door, home: string, services: Services = {}): Promise<Gateway> {
  const path = socketPath(home);
  mkdirSync(home, { recursive: true, mode: 0o700 });
  rmSync(path, { force: true });

  const pictures = new PictureFiles(home);
  const unsubscribe = door.subscribe((event) => event.type === 'task-ended' && pictures.forget(event.taskId));
  const sockets = new Set<Socket>();
  const server = createServer((socket) => {
    // A client that vanishes is no fault of ours, and "close" follows.
    socket.on('error', () => {});
    if (sockets.size >= LIMITS.clients) {
      return turnAway(socket, `At most ${LIMITS.clients} clients can be connected at once.`);
    }
    sockets.add(socket.on('close', () => sockets.delete(socket)));
    void new ClientHandler(socket, door, pictures, services);
  });

  // The socket must be private from its first instant, wherever CHAPERONE_HOME points.
  const umask = process.umask(0o077);
  server.listen(path);
  process.umask(umask);
  await once(server, 'listening');
  chmodSync(path, 0o600);

  return {
    close() {
      unsubscribe();
      server.close();
      for (const socket of sockets) socket.destroy();
      pictures.clear();
    },
  };
}
