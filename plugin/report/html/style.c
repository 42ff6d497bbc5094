/* The style sheet and the script of the HTML report.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "report/html/page.h"

const char gx_page_style[]
    = ":root { color-scheme: light dark; --faint: #8882; --dim: #777;\n"
      "  --slow: #e8a31733; --wrong: #e5484d44; --good: #30a46c33;\n"
      "  --bar: #3e8ed055; }\n"
      "body { font: 14px/1.4 system-ui, sans-serif; margin: 1em 2em; }\n"
      "h1 { font-size: 1.5em; margin: 0; }\n"
      "h2 { font-size: 1.1em; margin: 1.2em 0 .4em; }\n"
      "small, .fix, .number, .uniform, .listing th { color: var(--dim);\n"
      "  font-weight: normal; }\n"
      "table { border-collapse: collapse; }\n"
      "th, td { padding: 0 .6em; text-align: left; vertical-align: top; }\n"
      "th button { all: unset; cursor: pointer; }\n"
      "th button:focus-visible { outline: auto; }\n"
      "th[aria-sort=ascending] button::after { content: ' \\25b4'; }\n"
      "th[aria-sort=descending] button::after { content: ' \\25be'; }\n"
      "#kernels tr { border-bottom: 1px solid var(--faint); }\n"
      "#kernels tr > :nth-child(n+3), .number { text-align: right; }\n"
      "#findings { margin: 0; max-height: 24em; overflow-y: auto; }\n"
      ".check { border-radius: .3em; padding: 0 .4em; white-space: nowrap; }\n"
      ".slow, .divergent { background: var(--slow); }\n"
      ".wrong { background: var(--wrong); }\n"
      ".repaired { background: var(--good); }\n"
      ".listing { width: 100%; font-size: 13px; }\n"
      ".listing th, .stride { white-space: nowrap; }\n"
      ".listing th { position: sticky; top: 0; background: Canvas; }\n"
      ".listing tr { scroll-margin-top: 6em; }\n"
      ".listing tr:target { background: var(--faint); }\n"
      ".pressure { min-width: 7em; }\n"
      ".pressure span { display: block; background: var(--bar); }\n"
      ".code { font-family: monospace, monospace; white-space: pre-wrap;\n"
      "  overflow-wrap: anywhere; tab-size: 8; width: 100%;\n"
      "  unicode-bidi: isolate; }\n"
      ".finding { border-left: 3px solid var(--dim); padding: .2em .6em;\n"
      "  background: var(--faint); }\n"
      ".gap { height: 1em; border-bottom: 1px dashed var(--dim); }\n"
      "dl { margin: .2em 0 .6em 1.2em; }\n";

/* A click on a heading sorts by its column, and another turns the order.  */

const char gx_page_script[]
    = "const table = document.getElementById('kernels');\n"
      "const headings = [...table.tHead.rows[0].cells];\n"
      "const key = cell => cell.dataset.key ?? cell.textContent;\n"
      "const order = new Intl.Collator('en', {numeric: true}).compare;\n"
      "headings.forEach((heading, column) => heading.onclick = () => {\n"
      "  const sign = heading.ariaSort == 'ascending' ? -1 : 1;\n"
      "  headings.forEach(other => other.ariaSort = null);\n"
      "  heading.ariaSort = sign > 0 ? 'ascending' : 'descending';\n"
      "  table.tBodies[0].append(...[...table.tBodies[0].rows].sort((a, b) "
      "=>\n"
      "    sign * order(key(a.cells[column]), key(b.cells[column]))));\n"
      "});\n";
