import type { Socket } from 'node:net';
import { LIMITS } from '../../src-shared/protocol/limits.ts';
import { explain } from '../supervisor/blocked.ts';
import type { Session } from '../supervisor/session.ts';
import type { Door } from '../supervisor/supervisor.ts';
import { boundedLines } from './lines.ts';
import type { PictureFiles } from './picture-files.ts';
import { callService, type Services } from './service.ts';
import {
  clientMessage,
  invalid,
  send,
  TOO_LARGE,
  type Answer,
  type Hello,
  type Request,
  type ServiceRequest,
} from './wire.ts';

/** The app's end of one connection. */
export class ClientHandler {
  readonly #socket: Socket;
  readonly #door: Door;
  readonly #pictures: PictureFiles;
  readonly #services: Services;
  readonly #calls = new Map<number, AbortController>();
  #client: { hello: Hello; session: Session } | undefined;
  /** A shell's task outlives its command once the command has the token. Until then nobody else could use it. */
  #hasToken = false;

  constructor(socket: Socket, door: Door, pictures: PictureFiles, services: Services) {
    this.#socket = socket;
    this.#door = door;
    this.#pictures = pictures;
    this.#services = services;
    socket.on('close', () => this.#left());
    const lines = boundedLines(({ id }) =>
      typeof id === 'number' ? send(socket, { id, answer: invalid(TOO_LARGE) }) : turnAway(socket, TOO_LARGE),
    );
    socket.pipe(lines).on('data', (line: Buffer) => this.#receive(line.toString()));
  }

  #receive(line: string): void {
    if (!this.#socket.writable) return;
    const message = parse(line);
    if (!message) return turnAway(this.#socket, 'That is not a message that Chaperone knows.');
    if ((message.type === 'hello') === (this.#client !== undefined)) {
      return turnAway(this.#socket, 'A connection begins with one hello.');
    }
    if (message.type === 'hello') {
      const { kind, name, token } = message;
      // All shells are one client, so that a refusal cannot be dodged with a new one.
      this.#client = {
        hello: message,
        session: this.#door.connect({ kind, name: kind === 'shell' ? 'shell' : name }, token),
      };
    } else if (message.type === 'cancel') {
      this.#calls.get(message.id)?.abort();
    } else {
      void this.#serve(message);
    }
  }

  async #serve(request: Request | ServiceRequest): Promise<void> {
    const { id } = request;
    if (this.#calls.has(id) || this.#calls.size >= LIMITS.callsPerClient) {
      const answer = invalid(`At most ${LIMITS.callsPerClient} calls can be under way, each with its own id.`);
      return send(this.#socket, { id, answer });
    }
    const call = new AbortController();
    this.#calls.set(id, call);
    const { signal } = call;
    const progress = (update: unknown): void => send(this.#socket, { id, progress: update });
    const answer = await (request.type === 'service'
      ? callService(this.#services, request.name, request.input, { signal, progress })
      : this.#answer(request, signal));
    this.#calls.delete(id);
    send(this.#socket, { id, answer });
  }

  async #answer({ type, input, patienceMs }: Request, signal: AbortSignal): Promise<Answer> {
    const { hello, session } = this.#client!;
    if (type === 'stop') {
      this.#door.stop();
      return { result: { status: 'ok' } };
    }
    if (type === 'end') {
      return session.end() ? { result: { status: 'ok' } } : invalid('CHAPERONE_TASK names no task that is still open.');
    }
    const { result, picture } = await session[type](input, signal, patienceMs);
    if (hello.kind === 'mcp') return { result, picture };

    const { task } = session;
    if (!task || signal.aborted) return { result };
    this.#hasToken = true;
    if (result.block?.reason === 'waiting' && !hello.token)
      result.block.next += ' Put the token in CHAPERONE_TASK first.';
    try {
      return { result, token: task.token, image: picture && this.#pictures.save(task.id, result.frameId!, picture) };
    } catch (error) {
      const limits = [...(result.limits ?? []), `No picture: ${explain(error)}.`];
      return { result: { ...result, limits }, token: task.token };
    }
  }

  #left(): void {
    for (const call of this.#calls.values()) call.abort();
    if (!this.#hasToken) this.#client?.session.leave();
  }
}

function parse(line: string): ReturnType<typeof clientMessage.parse> | undefined {
  try {
    return clientMessage.parse(JSON.parse(line));
  } catch {
    return undefined;
  }
}

export function turnAway(socket: Socket, why: string): void {
  send(socket, { answer: invalid(why) });
  socket.destroySoon();
}
