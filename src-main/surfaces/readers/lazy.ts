import type { Reader } from '../reader.ts';

/** A reader whose code is loaded when it is first asked something. After `close`, the next question loads it anew. */
export function lazyReader(source: Reader['source'], load: () => Promise<Reader>): Reader {
  let loading: Promise<Reader> | undefined;
  const loaded = () => (loading ??= load());
  return {
    source,
    read: async (window, signal, selector) => (await loaded()).read(window, signal, selector),
    readPart: async (window, part, signal) => (await loaded()).readPart?.(window, part, signal),
    focused: async (window, signal) => (await loaded()).focused(window, signal),
    at: async (window, point, signal) => (await loaded()).at(window, point, signal),
    // A reader that is not loaded has given no refs.
    refresh: async (window, ref, signal) => (await loading)?.refresh?.(window, ref, signal),
    act: async (window, ref, action, signal) => (await (await loading)?.act?.(window, ref, action, signal)) ?? false,
    close() {
      void loading?.then((reader) => reader.close());
      loading = undefined;
    },
  };
}
