# Fill in the man page's template.  The file "help" holds the plugin's help:
# two lists, of options and of checks, each after a heading.  An item is an
# indented name and its description.
# SPDX-License-Identifier: GPL-3.0-or-later

function item(line,    name) {
  gsub(/\\/, "\\e", line)
  sub(/^ +/, "", line)
  name = line
  sub(/ .*/, "", name)
  line = substr(line, length(name) + 1)
  sub(/^ +/, "", line)
  gsub(/-/, "\\-", name)
  return ".TP\n.B " name "\n" toupper(substr(line, 1, 1)) substr(line, 2) ".\n"
}

BEGIN {
  while ((getline line < help) > 0) {
    indented = line ~ /^ /
    if (indented && !was_indented)
      n_lists++
    if (indented)
      lists[n_lists] = lists[n_lists] item(line)
    was_indented = indented
  }
  if (n_lists != 2) {
    print "help-to-man: expected two lists in " help > "/dev/stderr"
    exit 1
  }
}

$0 == "@OPTIONS@" { printf "%s", lists[1]; next }
$0 == "@CHECKS@" { printf "%s", lists[2]; next }
{ sub(/@VERSION@/, version); print }
