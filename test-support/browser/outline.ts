/** The containers around a node, outermost first. */
export const chainOf = (node) => (node.parent ? [...chainOf(node.parent), node.parent] : []);

/** The tree of a reading on one line, such as `document(list(item(One) item(Two)))`. Shared parents are one branch. */
export function outline(elements, depth = 0) {
  const branches = Map.groupBy(elements, (element) => chainOf(element)[depth] ?? element);
  return Array.from(branches, ([node, inside]) => {
    if (node === inside[0]) return node.text;
    const flags = ['modal', 'scrolls', 'selected'].filter((flag) => node[flag]);
    return `${[node.role, ...flags].join('.')}(${outline(inside, depth + 1)})`;
  }).join(' ');
}
