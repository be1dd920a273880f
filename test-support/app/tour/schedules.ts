import type { Guide } from './guide.ts';

export async function schedules(guide: Guide) {
  await guide.go('schedules');
  await guide.click('schedules.add');
  await guide.main.getByRole('textbox', { name: guide.t('schedules.goal') }).fill(guide.words.goal);
  await guide.visit('schedule-new', guide.main);
  await guide.click('schedules.continue');
  await guide.app.button('main', guide.t('schedules.approve'));
  await guide.visit('schedule-approval', guide.main);
  await guide.click('schedules.later');
  await guide.at('schedules', 'schedules.states.proposed');
}
