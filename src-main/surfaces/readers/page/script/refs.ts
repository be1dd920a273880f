export interface Refs {
  refOf: (node: Element) => string;
  /** Undefined once the node has left the page. What follows a dot in `ref` is ignored. */
  nodeOf: (ref: string) => Element | undefined;
}

interface Register {
  /** Differs for each document, so that no ref matches after a navigation. */
  token: string;
  count: number;
  names: WeakMap<Element, string>;
  nodes: Map<string, WeakRef<Element>>;
  cleaner: FinalizationRegistry<string>;
}

/** Gives nodes names that last from one question to the next, without keeping any node alive. */
export function refs(): Refs {
  function newRegister(): Register {
    const nodes = new Map<string, WeakRef<Element>>();
    const token = crypto.getRandomValues(new Uint32Array(1))[0]!.toString(36);
    const cleaner = new FinalizationRegistry<string>(nodes.delete.bind(nodes));
    return { token, count: 0, names: new WeakMap(), nodes, cleaner };
  }
  const world = globalThis as { [key: symbol]: Register | undefined };
  const register = (world[Symbol.for('chaperone.refs')] ??= newRegister());

  function refOf(node: Element): string {
    let ref = register.names.get(node);
    if (ref === undefined) {
      ref = `${register.token}-${++register.count}`;
      register.names.set(node, ref);
      register.nodes.set(ref, new WeakRef(node));
      register.cleaner.register(node, ref);
    }
    return ref;
  }

  function nodeOf(ref: string): Element | undefined {
    const node = register.nodes.get(ref.split('.')[0]!)?.deref();
    // The nodes of a frame that has moved on are still connected to their document, which has lost its window.
    return node?.isConnected && node.ownerDocument.defaultView ? node : undefined;
  }

  return { refOf, nodeOf };
}
