import dbus, { type MessageBus } from 'dbus-native';
import { ANSWER_MS } from '../limits.ts';
import { Accessible } from './accessible.ts';

const REGISTRY = { app: 'org.a11y.atspi.Registry', path: '/org/a11y/atspi/accessible/root', scale: 1 };

/** The connection to the accessibility bus. It registers for no events, so apps send it nothing unless they are asked. */
export class AccessibilityBus {
  #connecting?: Promise<MessageBus | undefined>;

  /** Undefined on a desktop that has none. */
  get(): Promise<MessageBus | undefined> {
    this.#connecting ??= connect().then((bus) => {
      if (bus) bus.connection.on('close', () => (this.#connecting = undefined));
      else this.#connecting = undefined;
      return bus;
    });
    return this.#connecting;
  }
}

/** The roots that a process has registered. The bus knows who owns what, so no other app is asked anything. */
export async function appsOf(bus: MessageBus, pid: number): Promise<Accessible[]> {
  const apps = await new Accessible(bus, REGISTRY).children();
  const owners = await Promise.allSettled(
    apps.map(({ address }) =>
      bus.invokeDbus<number>({ member: 'GetConnectionUnixProcessID', signature: 's', body: [address.app] }),
    ),
  );
  return apps.filter((_, index) => owners[index]?.status === 'fulfilled' && owners[index].value === pid);
}

export async function connect(): Promise<MessageBus | undefined> {
  if (!process.env.DBUS_SESSION_BUS_ADDRESS) return undefined;
  const session = open(process.env.DBUS_SESSION_BUS_ADDRESS);
  const question = { destination: 'org.a11y.Bus', path: '/org/a11y/bus', interface: 'org.a11y.Bus' };
  // The first to ask starts the bus.
  const asking = session.invoke<string>({ ...question, member: 'GetAddress' }, { timeout: 2 * ANSWER_MS });
  const address = await asking.catch(() => undefined);
  session.connection.end();
  return address ? open(address) : undefined;
}

/** A `direct` connection goes to one app's own socket, not to a bus. */
export function open(busAddress: string, direct = false): MessageBus {
  const bus = dbus.createClient({ busAddress, direct, plainValues: true, timeout: ANSWER_MS });
  // A broken connection also rejects its pending calls, which is where it is dealt with.
  bus.connection.on('error', () => {});
  return bus;
}
