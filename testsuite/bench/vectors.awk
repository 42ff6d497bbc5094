# The table of vectors.sh, from lines "BUILD KERNEL MEASURE COUNT".  The twin
# that is decomposed by hand counts as stock GCC builds it.
# SPDX-License-Identifier: GPL-3.0-or-later

function cells(kernel, measure,    twin) {
  twin = "stock" SUBSEP kernel "_by_hand" SUBSEP measure
  return sprintf(" | %6d %6d %6s", count["stock", kernel, measure],
                 count["plugin", kernel, measure],
                 twin in count ? count[twin] : "-")
}

{
  count[$1, $2, $3] = $4
  if ($2 !~ /_by_hand$/ && !seen[$2]++)
    kernels[++n] = $2
}

END {
  builds = " |  stock plugin   hand"
  printf "\n%-14s | %-20s | %-20s | %s\n", target, "stack bytes",
    target ~ /^nvptx/ ? "registers" : "VGPRs", "instructions"
  printf "%-14s%s%s%s\n", "", builds, builds, builds
  for (i = 1; i <= n; i++)
    printf "%-14s%s%s%s\n", kernels[i], cells(kernels[i], "stack"),
      cells(kernels[i], "registers"), cells(kernels[i], "instructions")
}
