import type { LentClipboard } from './surface.ts';

/** Lends a clipboard that can only swap its content. `borrow` puts a text there, and gives the way to put back the old. */
export function lendClipboard(borrow: (text: string) => Promise<() => Promise<void>>): LentClipboard {
  let putBack: (() => Promise<void>) | undefined;

  async function giveBack(): Promise<void> {
    const last = putBack;
    putBack = undefined;
    await last?.();
  }

  return {
    async offer(text) {
      await giveBack();
      putBack = await borrow(text);
    },
    giveBack,
  };
}
