import type { Span, TreeNode } from './node.ts';

type LineSpan<Address> = Span<Address> & { line: number };

/** The text of an editor whose paragraphs are nodes: a line for each, with tabs between the cells of a row. */
export function documentText<Address>(editor: TreeNode<Address>): { text: string; spans: LineSpan<Address>[] } {
  let [text, line] = ['', 0];
  const spans: LineSpan<Address>[] = [];
  const add = (words: string): void => {
    text += words;
    line += words.split('\n').length - 1;
  };
  const write = (nodes: TreeNode<Address>[], separator: string): void => {
    for (const [index, node] of nodes.filter(hasText).entries()) {
      if (index > 0) add(separator);
      if (!isParagraph(node)) write(node.children, node.holds === 'row' ? '\t' : node.role === 'cell' ? ' ' : '\n');
      else {
        spans.push({ address: node.address, text: node.name, start: text.length, line });
        add(node.name);
      }
    }
  };
  write(editor.children, '\n');
  return { text, spans };
}

export const isParagraph = ({ role }: TreeNode<unknown>): boolean => role === 'text' || role === 'heading';

const hasText = (node: TreeNode<unknown>): boolean => isParagraph(node) || node.children.some(hasText);
