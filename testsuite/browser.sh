#!/usr/bin/env bash
# Open the HTML report in headless Chromium, and use it as a reader would.
# SPDX-License-Identifier: GPL-3.0-or-later
#
# Usage: browser.sh PLUGIN EXAMPLE FOLDER
#
# FOLDER is made anew, and keeps report.png, a picture of the example's page.
# The environment gives CC, and may give CHROMIUM.

set -euo pipefail
plugin=$(realpath "$1")
example=$(realpath "$2")
read -ra cc <<<"$CC"
chromium=${CHROMIUM:-chromium}
page=app.nvptx-none.gpuxform.html

if ! command -v "$chromium" >/dev/null; then
  echo "browser.sh: no $chromium (Debian package chromium)" >&2
  exit 1
fi
rm -rf "$3"
mkdir -p "$3"
cd "$3"

# Make the page of the source $1.
report() {
  "${cc[@]}" -O2 -fopenacc -foffload=nvptx-none -no-pie \
    "-fplugin=$plugin" \
    -fplugin-arg-gpuxform-report=html -foffload-options=-Wa,--no-verify \
    "$1" -o app
}

# Chromium's sandbox refuses to run as root.
browse() {
  local flags=(--headless --disable-gpu --disable-background-networking
    "--user-data-dir=$PWD/profile")
  [ "$(id -u)" != 0 ] || flags+=(--no-sandbox)
  timeout 120 "$chromium" "${flags[@]}" "$@" 2>>chromium.log
}

# Run the checks on standard input in the page, and print their results.
probe() {
  {
    cat "$page"
    echo "<script>const results = [];
      const check = (what, holds) =>
        results.push((holds ? 'PASS: ' : 'FAIL: ') + what);
      const all = selector => [...document.querySelectorAll(selector)];
      try {"
    cat
    cat <<'END'
} catch (error) { check(error, false); }
document.body.textContent = ['', ...results, ''].join('\n');</script>
END
  } >probe.html
  browse --dump-dom "file://$PWD/probe.html" | grep -E '^(PASS|FAIL): '
}

cp "$example" slow.c
report slow.c
browse --hide-scrollbars --window-size=1100,830 --screenshot=report.png \
  "file://$PWD/$page" >/dev/null
probe >results <<'END'
const names = () => all('#kernels td:first-child').map(c => c.textContent) + '';
const cell = (line, column) =>
  document.getElementById('f0-' + line).cells[column];
check('the costliest kernel is first', names() == 'scale,sum_rows');
const lanes = all('#kernels button')[2];
lanes.click();
check('a click sorts', names() == 'scale,sum_rows');
lanes.click();
check('another turns the order', names() == 'sum_rows,scale');
all('#kernels button')[0].click();
check('names sort too', names() == 'scale,sum_rows');
check('every link has a line', all('a').length > 4
  && all('a').every(a => document.getElementById(a.hash.slice(1))));
check('branches are marked', cell(18, 1).textContent == 'divergent'
  && cell(16, 1).textContent == 'uniform');
check('strides are given', cell(17, 2).textContent == 'symbolic'
  && cell(19, 2).textContent == '4');
const bar = line => cell(line, 3).firstChild.offsetWidth;
check('the bars differ in length', bar(17) > bar(18) && bar(18) > 0);
check('nothing else is loaded', all('[src], link').length == 0
  && performance.getEntriesByType('resource').length == 0);
END

hostile='<img src=x onerror=hurt=1>.c'
sed -e 's,^        s +=.*,\t& /* </table><script>hurt=1</script> \xc3\xa9\xff */,' \
  -e 's/$/\r/' slow.c >"$hostile"
report "$hostile"
probe >>results <<'END'
const code = line => document.getElementById('f0-' + line).cells[4];
const left = (line, offset) => {
  const range = new Range();
  range.setStart(code(line).firstChild, offset);
  return range.getBoundingClientRect().left;
};
check('hostile text does not run', !window.hurt && all('img').length == 0);
check('it is shown', all('h2').some(h => h.textContent.startsWith('<img'))
  && code(17).textContent.endsWith('hurt=1<\/script> \u00e9\\xff */'));
check('CRLF leaves no mark', code(15).textContent == '      float s = 0;');
check('a tab is eight columns', Math.abs(left(17, 1) - left(15, 8)) < 1);
END

cat results
! grep -q '^FAIL' results
