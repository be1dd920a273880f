// A Return can hand a field its last syllable and close its dialog in one go, so no question finds the whole text. The app
// announces each change as it makes it, though, and those add up to that text.
import type { Message, MessageBus } from 'dbus-native';
import { Accessible, type Address } from './accessible.ts';
import { connect } from './bus.ts';
import { ROLE } from './constants.ts';

const EVENT = 'object:text-changed';
const REGISTER: Message = {
  destination: 'org.a11y.atspi.Registry',
  path: '/org/a11y/atspi/registry',
  interface: 'org.a11y.atspi.Registry',
  member: 'RegisterEvent',
};
/** A text that changes while it is being read is read again. */
const MOST_READS = 20;

type Change = [kind: string, offset: number, length: number, text: unknown];

/** Keeps a copy of one field's text. It has a connection of its own, with whose end the app stops announcing. */
export class TextMirror {
  readonly #bus: MessageBus;
  /** In code points. Undefined until it has been read, and after a change that does not fit it. */
  #characters: string[] | undefined;
  #changes = 0;

  static async open(address: Address): Promise<TextMirror | undefined> {
    const bus = await connect();
    if (!bus) return undefined;
    const mirror = new TextMirror(bus);
    await mirror.#follow(address).catch(() => mirror.close());
    return mirror;
  }

  private constructor(bus: MessageBus) {
    this.#bus = bus;
  }

  get text(): string | undefined {
    return this.#characters?.join('');
  }

  close(): void {
    this.#characters = undefined;
    this.#bus.connection.end();
  }

  async #follow(address: Address): Promise<void> {
    const bus = this.#bus;
    const { app, path } = address;
    if ((await new Accessible(bus, address).role()) === ROLE.passwordText) return this.close();
    bus.connection.on('message', (message: Message) => {
      if (message.member === 'TextChanged' && message.sender === app && message.path === path)
        this.#apply(message.body as Change);
    });
    const rule = `type='signal',sender='${app}',path='${path}',member='TextChanged'`;
    await bus.invokeDbus({ member: 'AddMatch', signature: 's', body: [rule] });
    // Only a newer registry can ask one app alone.
    await bus
      .invoke({ ...REGISTER, signature: 'sass', body: [EVENT, [], app] })
      .catch(() => bus.invoke({ ...REGISTER, signature: 's', body: [EVENT] }));
    for (let read = 0; read < MOST_READS && !this.#characters; read++) {
      const before = this.#changes;
      const drawn = await new Accessible(bus, address).text();
      if (!drawn || drawn.isCut) return;
      if (before === this.#changes) this.#characters = Array.from(drawn.text);
    }
  }

  #apply([kind, offset, length, text]: Change): void {
    this.#changes++;
    const characters = this.#characters;
    if (!characters) return;
    const added = Array.from(typeof text === 'string' ? text : '');
    const fits = offset >= 0 && offset <= characters.length;
    if (fits && kind.startsWith('insert') && added.length === length) characters.splice(offset, 0, ...added);
    else if (fits && kind.startsWith('delete') && offset + length <= characters.length)
      characters.splice(offset, length);
    else this.#characters = undefined;
  }
}
