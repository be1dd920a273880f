/** Hears the name of each native call that holds its thread. It gives the function to call when that has returned. */
export type Mark = (call: string) => () => void;

export const UNMARKED: Mark = () => () => {};

/** The same functions or methods, each of which tells `mark` when it is entered and left. */
export function marked<Natives extends object>(natives: Natives, mark: Mark): Natives {
  const wrapped = new Map<PropertyKey, unknown>();
  return new Proxy(natives, {
    get(_, name) {
      const member: unknown = Reflect.get(natives, name);
      if (typeof member !== 'function') return member;
      if (!wrapped.has(name)) {
        const wrap =
          (native: Function) =>
          (...args: unknown[]): unknown => {
            const leave = mark(String(name));
            try {
              return Reflect.apply(native, natives, args);
            } finally {
              leave();
            }
          };
        const { async } = member as { async?: Function };
        wrapped.set(name, Object.assign(wrap(member), async && { async: wrap(async.bind(member)) }));
      }
      return wrapped.get(name);
    },
  });
}
