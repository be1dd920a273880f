import { expect } from '../../test-support/app/fixtures.ts';
import { chore } from './chore.ts';
import { clickOn, inChromium, rowsIn, serveWidget } from './sites.ts';

const FILES = ['bootstrap5/css/bootstrap.min.css', 'bootstrap5/js/bootstrap.bundle.min.js'];

chore('Bootstrap: a tracking number is copied from a tab into a dialog @round2', {
  values: { customer: ['Granite Labs', 'Meadow Cafe'], problem: ['상자가 찢어짐', '배송이 늦어짐'] },
  async open(desktop, take) {
    const customers = rowsIn(take, ['Delta Studio', 'Meadow Cafe', 'Granite Labs', 'Tidal Gym'], ['Copper Bakery']);
    const numbers = Object.fromEntries(customers.map((name, index) => [name, `KR${7_301_552 + index * 913}`]));
    const rows = customers.map((name) => `<tr><td>${name}<td><span>${numbers[name]}</span>`).join('');
    const tab = (id: string, label: string, active = '') => `<li class="nav-item" role="presentation">
      <button class="nav-link ${active}" id="${id}-tab" data-bs-toggle="tab" data-bs-target="#${id}" type="button"
        role="tab" aria-controls="${id}" aria-selected="${Boolean(active)}">${label}</button>`;
    const body = `<ul class="nav nav-tabs" role="tablist">
        ${tab('home', 'Overview', 'active')}${tab('parcels', 'Parcels')}${tab('claims', 'Claims')}</ul>
      <div class="tab-content py-3">
        <div class="tab-pane fade show active" id="home" role="tabpanel">${customers.length} parcels are on their way.</div>
        <div class="tab-pane fade" id="parcels" role="tabpanel">
          <table class="table"><thead><tr><th>Customer<th>Tracking number<tbody>${rows}</table></div>
        <div class="tab-pane fade" id="claims" role="tabpanel">
          <button class="btn btn-primary" data-bs-toggle="modal" data-bs-target="#claim">New claim</button></div></div>
      <div class="modal fade" id="claim" tabindex="-1" aria-labelledby="heading" aria-hidden="true"><div class="modal-dialog">
        <form class="modal-content" method="post" action="/save">
          <div class="modal-header"><h5 class="modal-title" id="heading">Claim for a parcel</h5>
            <button type="button" class="btn-close" data-bs-dismiss="modal" aria-label="Close"></button></div>
          <div class="modal-body">
            <label for="number" class="col-form-label">Tracking number:</label>
            <input class="form-control" id="number" name="number">
            <label for="problem" class="col-form-label">Problem:</label>
            <textarea class="form-control" id="problem" name="problem"></textarea></div>
          <div class="modal-footer"><button class="btn btn-primary">Send claim</button></div></form></div></div>`;
    return inChromium(desktop, { ...(await serveWidget(desktop, 'Shipping desk', FILES, body)), numbers });
  },
  async show(teacher, { customer, problem }, { page }) {
    await clickOn(teacher, page.locator('#parcels-tab'));
    await clickOn(teacher, page.locator('tr', { hasText: customer }).locator('span'), 2);
    await teacher.press('Control_L', 'c');
    await clickOn(teacher, page.locator('#claims-tab'));
    await clickOn(teacher, page.getByText('New claim'));
    await expect(page.locator('#claim')).toBeFocused();
    await clickOn(teacher, page.locator('#number'));
    await teacher.press('Control_L', 'v');
    await teacher.type(`\t${problem}`);
    await clickOn(teacher, page.getByText('Send claim'));
  },
  check: ({ customer, problem }, { posted, numbers }) =>
    expect(posted()).toEqual([Object.entries({ number: numbers[customer], problem })]),
});
