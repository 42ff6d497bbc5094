/* Print a kernel of the core IR as LLVM IR for an AMD GPU.

   The result is what a compiler would give LLVM: constants stand in line,
   copies are gone, and a branch tests its comparison directly.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "llvm.h"

#include "../core/random/program.h"
#include "core/graph.h"

#include <inttypes.h>

struct printer
{
  const struct gx_function *fn;
  struct gx_graph graph;
};

/* An operand as text.  */
struct text
{
  char at[32];
};

void
print_llvm_header (void)
{
  puts ("target triple = \"amdgcn-amd-amdhsa\"\n"
        "declare i32 @llvm.amdgcn.workitem.id.x()");
}

bool
llvm_value_p (const struct gx_insn *insn)
{
  return insn->bits && insn->op != GX_OP_CONST && insn->op != GX_OP_PARAM
         && insn->op != GX_OP_COPY;
}

static bool
comparison_p (const struct gx_insn *insn)
{
  return insn->op == GX_OP_EQUAL || insn->op == GX_OP_ORDER;
}

static const struct gx_insn *
operand (const struct printer *p, const struct gx_insn *insn, gx_id number)
{
  do
    insn = &p->fn->insns.at[insn->operands[number]], number = 0;
  while (insn->op == GX_OP_COPY);
  return insn;
}

static gx_id
id_of (const struct printer *p, const struct gx_insn *insn)
{
  return (gx_id) (insn - p->fn->insns.at);
}

static struct text
name (const struct printer *p, const struct gx_insn *insn, gx_id number)
{
  const struct gx_insn *value = operand (p, insn, number);
  struct text text;
  if (value->op == GX_OP_CONST)
    snprintf (text.at, sizeof text.at, "%" PRId64, value->imm);
  else
    snprintf (text.at, sizeof text.at, "%%v%d", id_of (p, value));
  return text;
}

/* The truth of operand 0.  Comparisons are only tested, and are i1.  */

static struct text
print_test (const struct printer *p, const struct gx_insn *insn)
{
  const struct gx_insn *value = operand (p, insn, 0);
  struct text text = name (p, insn, 0);
  if (comparison_p (value))
    return text;
  printf ("  %%t%d = icmp ne i%d %s, 0\n", id_of (p, insn), value->bits,
          text.at);
  snprintf (text.at, sizeof text.at, "%%t%d", id_of (p, insn));
  return text;
}

/* The same hash as in the interpreter.  Round I leaves %hID.I.  */

static void
print_pure (const struct printer *p, gx_id id, const struct gx_insn *insn)
{
  printf ("  %%h%d.0 = add i64 0, %d\n", id, id);
  for (gx_id i = 0; i < insn->n_operands; i++)
    {
      int bits = operand (p, insn, i)->bits;
      printf ("  %%w%d.%d = %s i%d %s to i64\n", id, i,
              bits < 64 ? "sext" : "bitcast", bits, name (p, insn, i).at);
      printf ("  %%x%d.%d = xor i64 %%h%d.%d, %%w%d.%d\n", id, i, id, i, id,
              i);
      printf ("  %%m%d.%d = mul i64 %%x%d.%d, %" PRIu64 "\n", id, i, id, i,
              PURE_FACTOR);
      printf ("  %%s%d.%d = lshr i64 %%m%d.%d, 32\n", id, i, id, i);
      printf ("  %%h%d.%d = xor i64 %%m%d.%d, %%s%d.%d\n", id, i + 1, id, i,
              id, i);
    }
  printf ("  %%r%d = %s i64 %%h%d.%d, %" PRId64 "\n", id,
          insn->imm ? "urem" : "add", id, insn->n_operands, insn->imm);
  printf ("  %%v%d = %s i64 %%r%d to i%d\n", id,
          insn->bits < 64 ? "trunc" : "bitcast", id, insn->bits);
}

static void
print_phi (const struct printer *p, gx_id id, const struct gx_insn *insn)
{
  printf ("  %%v%d = phi i%d", id, insn->bits);
  GX_FOR_GROUP (e, p->graph.in, insn->block)
    {
      const struct gx_edge *edge = &p->fn->edges.at[e];
      printf ("%s [ %s, %%b%d ]", edge->slot ? "," : "",
              name (p, insn, edge->slot).at, edge->from);
    }
  putchar ('\n');
}

static const char *
mnemonic (const struct gx_insn *insn)
{
  static const char *const names[GX_OP_FIRST_FREE]
      = { [GX_OP_ADD] = "add",          [GX_OP_SUB] = "sub",
          [GX_OP_MUL] = "mul",          [GX_OP_SIGN_EXTEND] = "sext",
          [GX_OP_ZERO_EXTEND] = "zext", [GX_OP_TRUNCATE] = "trunc",
          [GX_OP_EQUAL] = "icmp eq",    [GX_OP_ORDER] = "icmp ult" };
  return insn->flags & GX_INSN_SIGNED ? "icmp slt" : names[insn->op];
}

static void
print_value (const struct printer *p, gx_id id, const struct gx_insn *insn)
{
  if (insn->op == GX_OP_PHI)
    print_phi (p, id, insn);
  else if (insn->op == GX_OP_PURE)
    print_pure (p, id, insn);
  else if (insn->op == GX_OP_POSITION)
    printf ("  %%v%d = call i32 @llvm.amdgcn.workitem.id.x()\n", id);
  else if (insn->op == GX_OP_LOAD)
    printf ("  %%p%d = inttoptr i64 %s to ptr addrspace(1)\n"
            "  %%v%d = load i%d, ptr addrspace(1) %%p%d\n",
            id, name (p, insn, 0).at, id, insn->bits, id);
  else if (insn->op == GX_OP_SELECT)
    printf ("  %%v%d = select i1 %s, i%d %s, i%d %s\n", id,
            print_test (p, insn).at, insn->bits, name (p, insn, 1).at,
            insn->bits, name (p, insn, 2).at);
  else if (insn->n_operands == 1)
    printf ("  %%v%d = %s i%d %s to i%d\n", id, mnemonic (insn),
            operand (p, insn, 0)->bits, name (p, insn, 0).at, insn->bits);
  else
    printf ("  %%v%d = %s%s i%d %s, %s\n", id, mnemonic (insn),
            insn->flags & GX_INSN_NO_WRAP ? " nsw" : "",
            operand (p, insn, 0)->bits, name (p, insn, 0).at,
            name (p, insn, 1).at);
}

static void
print_ending (const struct printer *p, gx_id block)
{
  const gx_id *edges = p->graph.out.items + p->graph.out.start[block];
  const gx_id *to = p->graph.to;
  gx_id count = gx_group_size (&p->graph.out, block);
  if (count == 0)
    puts (block == GX_EXIT_BLOCK ? "  ret void" : "  unreachable");
  if (count == 1)
    printf ("  br label %%b%d\n", to[edges[0]]);
  if (count < 2)
    return;

  const struct gx_insn *branch
      = &p->fn->insns.at[p->fn->blocks.at[block].last];
  if (count == 2)
    {
      printf ("  br i1 %s, label %%b%d, label %%b%d\n",
              print_test (p, branch).at, to[edges[1]], to[edges[0]]);
      return;
    }
  printf ("  switch i32 %s, label %%b%d [\n", name (p, branch, 0).at,
          to[edges[0]]);
  for (gx_id i = 1; i < count; i++)
    printf ("    i32 %d, label %%b%d\n", i, to[edges[i]]);
  puts ("  ]");
}

static struct gx_graph
graph_of (struct gx_arena *arena, const struct gx_function *fn)
{
  gx_id count = fn->edges.count;
  gx_id *from = gx_new_ids (arena, count), *to = gx_new_ids (arena, count);
  for (gx_id e = 0; e < count; e++)
    from[e] = fn->edges.at[e].from, to[e] = fn->edges.at[e].to;
  return gx_make_graph (arena, fn->blocks.count, count, from, to);
}

void
print_llvm_kernel (const struct gx_function *fn, int number)
{
  struct gx_arena arena = { 0 };
  struct printer p = { fn, graph_of (&arena, fn) };
  printf ("define amdgpu_kernel void @k%d(", number);
  GX_FOR_INSNS (id, fn, GX_ENTRY_BLOCK)
    if (fn->insns.at[id].op == GX_OP_PARAM)
      printf ("%si%d %%v%d", fn->insns.at[id].imm ? ", " : "",
              fn->insns.at[id].bits, id);
  puts (") {");
  for (gx_id block = 0; block < fn->blocks.count; block++)
    {
      printf ("b%d:\n", block);
      GX_FOR_INSNS (id, fn, block)
        if (llvm_value_p (&fn->insns.at[id]))
          print_value (&p, id, &fn->insns.at[id]);
      print_ending (&p, block);
    }
  puts ("}");
  gx_arena_release (&arena);
}
