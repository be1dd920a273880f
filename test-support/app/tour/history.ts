import type { Guide } from './guide.ts';

export async function history(guide: Guide) {
  const rows = guide.main.getByRole('listbox').getByRole('option');
  await guide.go('history');
  await rows.first().waitFor();
  await guide.visit('history', guide.main);
  await rows.first().click();
  await rows
    .filter({ hasText: guide.t('steps.state.verified') })
    .last()
    .click();
  await guide.main.getByTestId('frame').nth(1).waitFor();
  await guide.visit('run', guide.main);
  await guide.main.getByRole('radio', { name: guide.t('history.receipt.title') }).check();
  await guide.main.locator('pre').waitFor();
  await guide.visit('receipt', guide.main);
  await guide.click('history.delete.button');
  await guide.at('delete', 'history.delete.ask');
  await guide.click('common.cancel');
}
