# Tabulate the stack use of each function in the nvptx libraries.
# SPDX-License-Identifier: GPL-3.0-or-later
#
#   awk -f nvptx-library.awk -v texts=FILE local=1 LIBM local=0 LIBRARIES
#
# The inputs are the members of archives, which are PTX text.  LIBRARIES are
# those that OpenMP programs are linked with.  LIBM is the other build of libm,
# whose frames are in local memory; lanes call copies of its functions.  The
# rows of struct gx_library_function go to standard output, unsorted, and the
# texts of the copies to FILE.

BEGIN {
    prefix = "__gpuxform_"
    # See target/nvptx-angles.c.
    replaced["__kernel_rem_pio2"] = replaced["__kernel_rem_pio2f"] = 1
}

function add_flag(f, flag) {
    if (!index(flags[f], flag))
        flags[f] = flags[f] " | GX_STACK_" flag
}

# The function that the member M means by NAME, or "".
function resolve(m, name) {
    if ((m, name) in member)
        return m SUBSEP name
    if (is_local[m] && (1, name) in global)
        return global[1, name]
    if ((0, name) in global)
        return global[0, name]
    return name ~ /^(malloc|free|vprintf)$/ ? "driver" : ""
}

# Add to the figures of the function F those of all that it calls.
function sum_up(f,    i, k, n, callee, words, most_soft, most_hardware) {
    if (state[f])
        return
    state[f] = "open"
    for (i = 0; i < calls[f]; i++) {
        callee = resolve(member[f], called[f, i])
        if (callee == "" || state[callee] == "open") {
            add_flag(f, "UNBOUNDED")
            continue
        }
        sum_up(callee)
        n = split(flags[callee], words, / \| GX_STACK_/)
        for (k = 2; k <= n; k++)
            add_flag(f, words[k])
        if (soft[callee] > most_soft)
            most_soft = soft[callee]
        if (hardware[callee] > most_hardware)
            most_hardware = hardware[callee]
    }
    soft[f] += most_soft
    # A function that makes calls saves registers.  This is fitted to what
    # ptxas gives to libm's functions.
    if (calls[f])
        hardware[f] += most_hardware + 40 + 8 * int(registers[f] / 48)
    state[f] = "done"
}

# Set needs[M] to the names of the texts that a copy of the member M of LIBM
# takes, each after a space.  It stays empty if M reaches no frame.
function find_needs(m,    i, k, n, callee, words) {
    if (m in needs)
        return
    needs[m] = ""
    if (m in is_replaced) {
        needs[m] = " gx_angle_reduction"
        return
    }
    for (i = 0; i < imports[m]; i++) {
        callee = resolve(m, imported[m, i])
        if (!(callee in member) || !is_local[member[callee]])
            continue
        find_needs(member[callee])
        n = split(needs[member[callee]], words)
        for (k = 1; k <= n; k++)
            if (!index(needs[m] " ", " " words[k] " "))
                needs[m] = needs[m] " " words[k]
    }
    if (needs[m] != "" || m in has_frame)
        needs[m] = needs[m] " text" m
}

# The name that the copy of the member M has for its symbol NAME.
function renamed(m, name) {
    if ((m, name) in private)
        return prefix m "_" name
    if ((1, name) in global && needs[member[global[1, name]]] != "")
        return prefix name
    return name
}

# Write the copy of the member M, in which nothing is visible outside.
function write_text(m,    i, rest, line, name) {
    printf "static const char text%d[] =\n", m >texts
    for (i = 0; i < lines[m]; i++) {
        rest = text[m, i]
        if (text[m, i + 1] ~ /^\.extern /) {
            name = rest
            sub(/.* /, "", name)
            if (renamed(m, name) != name) {
                i++
                continue
            }
        } else if (rest ~ /^\/\/ BEGIN /)
            sub(/GLOBAL /, "", rest)
        sub(/^\.(visible|weak) /, "", rest)
        for (line = ""; match(rest, /[%.$]?[A-Za-z0-9_$]+/);
             rest = substr(rest, RSTART + RLENGTH))
            line = line substr(rest, 1, RSTART - 1) \
                renamed(m, substr(rest, RSTART, RLENGTH))
        printf "\"%s\\n\"\n", line rest >texts
    }
    print ";" >texts
}

# A call that does not return needs no room that anybody will miss.
pending != "" && /^trap/ { pending = "" }
pending != "" && !/^(ld\.param|\.loc )/ {
    called[current, calls[current]++] = pending
    pending = ""
}

/^\/\/ BEGIN PREAMBLE/ { is_local[++members] = local }
/^\/\/ (BEGIN|END) PREAMBLE|^\.(version|target|address_size|file|loc) / { next }
local && (!/^\/\// || /^\/\/ BEGIN /) { text[members, lines[members]++] = $0 }

/^\/\/ BEGIN GLOBAL FUNCTION DECL: / { imported[members, imports[members]++] = $NF }
/^\/\/ BEGIN (FUNCTION|(GLOBAL )?VAR) DEF: / { private[members, $NF] = 1 }
/^\/\/ BEGIN (GLOBAL )?FUNCTION DEF: / {
    current = members SUBSEP $NF
    member[current] = members
    if ($3 == "GLOBAL" && !((local, $NF) in global))
        global[local, $NF] = current
    if (local && $NF in replaced) {
        is_replaced[members] = 1
        state[current] = "done"
    }
}
members in is_replaced { next }

/^\.reg / { registers[current]++ }
/^\.local / {
    split($0, operands, /[][]/)
    hardware[current] += operands[2]
    has_frame[members] = 1
}
/^sub\.u64 %(frame,%sspprev|stack,%frame),[0-9]+;/ {
    split($0, operands, /[,;]/)
    soft[current] += operands[3]
}
/^and\.b64 %frame,%frame,-[0-9]+;/ {
    split($0, operands, /[,;]/)
    soft[current] -= operands[3]
}
/^st\.shared\.u64 \[%sspslot\]/ { add_flag(current, "MOVES") }
/^(mov|add)\.u64 %stack,|^sub\.u64 %stack,%stack/ {
    add_flag(current, "UNBOUNDED")
}
/^(@ *!?%[a-z0-9]+ )?(atom|bar|barrier)\./ && !/bar\.warp/ {
    add_flag(current, "LOCKS")
}
/^(@ *!?%[a-z0-9]+ )?call[ .]/ {
    pending = $0
    sub(/^.*call(\.uni)? *(\([^)]*\) *, *)?/, "", pending)
    sub(/[,;].*/, "", pending)
}

END {
    # NVIDIA does not say what the driver's own functions take.
    state["driver"] = "done"
    hardware["driver"] = 128
    add_flag("driver", "DRIVER")

    printf "" >texts
    for (m = 1; m <= members; m++)
        if (is_local[m])
            find_needs(m)
    for (m = 1; m <= members; m++)
        if (is_local[m] && needs[m] != "" && !(m in is_replaced))
            write_text(m)

    for (key in global) {
        split(key, parts, SUBSEP)
        if (parts[1])
            continue
        symbol = parts[2]
        f = global[key]
        copies = "NULL"
        if ((1, symbol) in global && needs[member[global[1, symbol]]] != "") {
            f = global[1, symbol]
            copies = needs[member[f]]
            gsub(/ /, ", ", copies)
            copies = "TEXTS (" substr(copies, 3) ")"
        }
        sum_up(f)
        # GCC gives a program's malloc and its kin this prefix.
        if (symbol ~ /^__nvptx_(malloc|free|realloc)$/)
            sub(/^__nvptx_/, "", symbol)
        # What is missing from the table is unbounded, but for the built-ins.
        if (symbol !~ /^_/ || !index(flags[f], "UNBOUNDED"))
            printf "{ \"%s\", { %d, %d, 0%s }, %s },\n", symbol, soft[f],
                hardware[f], flags[f], copies
    }
}
