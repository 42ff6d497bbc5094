# Summarise registers.tsv: target, set, half, program, estimate, real count.
# SPDX-License-Identifier: GPL-3.0-or-later

function add(group) {
  if (!(group in size))
    groups[++n_groups] = group
  size[group]++
  estimate[group, size[group]] = $5
  real[group, size[group]] = $6
  error[group, size[group]] = ($5 > $6 ? $5 - $6 : $6 - $5) / $6
}

# The rank of the Ith of GROUP's VALUES; equal ones share the mean of theirs.
function rank(values, group, i,    k, result) {
  for (k = 1; k <= size[group]; k++)
    result += (values[group, k] < values[group, i]) \
      + (values[group, k] == values[group, i]) / 2
  return result + 0.5
}

# The least of GROUP's VALUES that SHARE of them do not exceed.
function quantile(values, group, share,    i, k, below, least) {
  least = -1
  for (i = 1; i <= size[group]; i++) {
    below = 0
    for (k = 1; k <= size[group]; k++)
      below += values[group, k] <= values[group, i]
    if (below >= share * size[group] && (least < 0 || values[group, i] < least))
      least = values[group, i]
  }
  return least
}

# Spearman's coefficient, which has no value if all counts are equal.
function correlation(group,    i, x, y, xx, yy, xy) {
  for (i = 1; i <= size[group]; i++) {
    x = rank(estimate, group, i) - (size[group] + 1) / 2
    y = rank(real, group, i) - (size[group] + 1) / 2
    xx += x * x
    yy += y * y
    xy += x * y
  }
  return xx * yy ? sprintf("%.2f", xy / sqrt(xx * yy)) : "-"
}

{
  add($1 " " $3 " all")
  if ($3 == "published")
    add($1 " " $3 " " $2)
  # An estimate is easy at the floor of 24 and at the limit of 255.
  if ($1 == "nvptx-none" && ($2 == "openacc" || $2 == "flat") && $6 > 24 && $6 < 255)
    add($1 " " $3 " between")
}

END {
  format = "%-36s %7s %9s %12s %11s %16s\n"
  printf format, "target, half, set", "kernels", "registers", "median error",
    "90th centile", "rank correlation"
  for (g = 1; g <= n_groups; g++)
    printf format, groups[g], size[groups[g]],
      quantile(real, groups[g], 0) "-" quantile(real, groups[g], 1),
      sprintf("%.1f%%", 100 * quantile(error, groups[g], 0.5)),
      sprintf("%.1f%%", 100 * quantile(error, groups[g], 0.9)),
      correlation(groups[g])
}
