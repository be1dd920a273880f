import { once } from 'node:events';
import { createConnection, type Socket } from 'node:net';
import split from 'split2';
import { socketPath } from './home.ts';
import { explainSandbox } from './sandbox.ts';
import { send, type Answer, type AppMessage, type Hello, type Request, type ServiceRequest } from './wire.ts';

const GONE: Answer = {
  result: {
    status: 'blocked',
    block: {
      reason: 'stopped',
      next: 'Chaperone quit during this call, so any of its steps may have run. Stop, and tell the user.',
    },
  },
};

interface AskOptions<Update> {
  signal?: AbortSignal;
  onProgress?(this: void, update: Update): void;
}

/** A client's end of the socket. */
export class Connection {
  readonly #socket: Socket;
  readonly #waiting = new Map<number, AskOptions<unknown> & { resolve(this: void, answer: Answer): void }>();
  #nextId = 1;
  #parting = GONE;

  /** Undefined if the app is not running. */
  static async open(home: string, hello: Omit<Hello, 'type'>): Promise<Connection | undefined> {
    const socket = createConnection(socketPath(home));
    try {
      await once(socket, 'connect');
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'ENOENT' || code === 'ECONNREFUSED') return undefined;
      throw explainSandbox(error);
    }
    send(socket, { type: 'hello', ...hello });
    return new Connection(socket);
  }

  private constructor(socket: Socket) {
    this.#socket = socket;
    const lines = socket.pipe(split('\n', JSON.parse)).on('data', (message: AppMessage) => {
      if (!('answer' in message)) this.#waiting.get(message.id)?.onProgress?.(message.progress);
      else if (message.id === undefined) this.#parting = message.answer;
      else this.#waiting.get(message.id)?.resolve(message.answer);
    });
    // Whether the socket broke or the app died in mid-line, "close" follows and answers the calls.
    for (const stream of [socket, lines]) stream.on('error', () => socket.destroy());
    socket.on('close', () => {
      for (const { resolve } of this.#waiting.values()) resolve(this.#parting);
    });
  }

  get closed(): boolean {
    return this.#socket.destroyed;
  }

  request(type: Request['type'], input?: unknown, signal?: AbortSignal, patienceMs?: number): Promise<Answer> {
    return this.#call({ type, input, patienceMs }, { signal });
  }

  /** Calls the service of this name in the app. Throws with the app's words if it fails. */
  async ask<Value, Update = unknown>(name: string, input?: unknown, options: AskOptions<Update> = {}): Promise<Value> {
    const { result, value } = await this.#call({ type: 'service', name, input }, options);
    if (result.block) throw new Error(result.block.next);
    return value as Value;
  }

  async #call(
    request: Omit<Request, 'id'> | Omit<ServiceRequest, 'id'>,
    { signal, onProgress }: AskOptions<unknown>,
  ): Promise<Answer> {
    signal?.throwIfAborted();
    if (this.closed) return this.#parting;
    const id = this.#nextId++;
    const cancel = (): void => send(this.#socket, { type: 'cancel', id });
    signal?.addEventListener('abort', cancel);
    try {
      return await new Promise((resolve) => {
        this.#waiting.set(id, { resolve, onProgress });
        send(this.#socket, { ...request, id });
      });
    } finally {
      this.#waiting.delete(id);
      signal?.removeEventListener('abort', cancel);
    }
  }

  close(): void {
    this.#socket.destroy();
  }
}
