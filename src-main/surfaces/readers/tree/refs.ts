import type { ElementAction, Node } from '../../reader.ts';

const PREFIX = 'tree:';
const PART = '#';

/** The ref of a node that the platform knows by this id. */
export const refOf = (id: string): string => PREFIX + id;

export const isTreeRef = (ref: string): boolean => ref.startsWith(PREFIX);

/** The ref of something that is no node to the platform, such as a line of text or a row, inside the node `owner`. */
export const partRef = (owner: string, part: string): string => owner + PART + part;

/** The platform's id of the node that a ref names or lies in, and which part of it is meant. */
export function parseRef(ref: string): { id: string; part?: string } {
  const [id = '', ...parts] = ref.slice(PREFIX.length).split(PART);
  return { id, part: parts.length > 0 ? parts.join(PART) : undefined };
}

/** The platform's id of the node that takes the actions of a ref. For a line of text, that is its first part. */
export function actorOf(ref: string): string {
  return parseRef(ref.split(PART).findLast(isTreeRef)!).id;
}

/** The actions of the node with this ref, among these nodes and their containers. */
export function offeredBy(nodes: Node[], ref: string): ElementAction['kind'][] {
  for (const node of nodes) {
    for (let each: Node | undefined = node; each; each = each.parent) if (each.ref === ref) return each.can ?? [];
  }
  return [];
}
