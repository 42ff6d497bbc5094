/* The script of the HTML report.  A click on a heading of the table of kernels
   sorts by its column, and another click reverses the order.
   SPDX-License-Identifier: GPL-3.0-or-later  */

const table = document.getElementById('kernels');
const headings = [...table.tHead.rows[0].cells];
const key = cell => cell.dataset.key ?? cell.textContent;
const order = new Intl.Collator('en', {numeric: true}).compare;
headings.forEach((heading, column) => heading.onclick = () => {
  const sign = heading.ariaSort == 'ascending' ? -1 : 1;
  headings.forEach(other => other.ariaSort = null);
  heading.ariaSort = sign > 0 ? 'ascending' : 'descending';
  table.tBodies[0].append(...[...table.tBodies[0].rows].sort((a, b) =>
    sign * order(key(a.cells[column]), key(b.cells[column]))));
});
