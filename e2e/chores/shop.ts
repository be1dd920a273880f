// Opens Django's admin for a small shop.
import { join } from 'node:path';
import type { TestDesktop } from '../../test-support/desktop/desktop.ts';
import { inChromium, newFolder, rowsIn, startServer, type Take } from './sites.ts';

export async function openShop(desktop: TestDesktop, take: Take, path: string, account = {}) {
  const customers = rowsIn(
    take,
    ['Harbor Foods', 'Maple Print', 'Northwind Tools', 'Orchard Books', 'Summit Cycles'],
    ['Lakeside Dental', 'Pine Furniture'],
  ).map((name) => ({ name, email: `${name.split(' ')[0].toLowerCase()}@example.com`, status: 'Regular' }));
  const invoices = rowsIn(take, [2041, 2042, 2043, 2044, 2045, 2046], [2051, 2052]).map((number) => ({
    number: `INV-${number}`,
    amount: ((number * 37) % 900) * 10,
  }));
  const database = join(newFolder(desktop), 'shop.db');
  const seed = JSON.stringify({ customers, invoices, ...account });
  const script = join(import.meta.dirname, 'django-shop.py');
  const site = await startServer(desktop, (port) => ['/usr/bin/python3', script, `${port}`, database, seed]);
  return inChromium(desktop, { ...site, database, customers }, path);
}
