/* The check unmapped-data: the device follows an address of the host's.

   core/mapping.h finds the faults.  The fix is a section, whose bounds come
   from the region's subscripts, or else from the size of the allocation.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/data-words.h"

#include <inttypes.h>
#include <string.h>

/* A section of what a pointer points at, and how it should be mapped.  */
struct wanted_section
{
  const char *text;
  bool complete; /* Otherwise its length is "N".  */
  unsigned map;
};

/* Return the section for the pointer NAME of FAULT.  ROWS follows its first
   dimension.  */

static struct wanted_section
want_section (struct gx_host_checks *checks, const struct gx_data_fault *fault,
              const char *name, const char *rows)
{
  const struct gx_expr *array = gx_array_of (gx_item_at (fault->at)->expr);
  const char *spelt
      = array ? gx_spell_expr (checks->arena, array, checks->unit->fortran)
              : NULL;
  struct gx_array_use use = { NULL, true };
  if (spelt && strcmp (spelt, name) == 0
      && fault->at->function == fault->region->function)
    use = gx_array_use_at (checks, fault->region, array, true);
  if (checks->unit->fortran)
    use.section = "";
  else if (!use.section && fault->amount && spelt && !*rows
           && array == gx_item_at (fault->at)->expr->operands[0])
    use.section = gx_format (checks->arena, "[0:%" PRId64 "]", fault->amount);
  return (struct wanted_section){
    gx_format (checks->arena, "%s%s%s", name,
               use.section ? use.section : "[0:N]", rows),
    use.section, use.written ? GX_MAP_TOFROM : GX_MAP_TO
  };
}

/* Make it the fix of FINDING to map SECTION on the region of FAULT.  */

static void
advise_section (struct gx_host_checks *checks,
                const struct gx_data_fault *fault, struct gx_record *finding,
                struct wanted_section section)
{
  const char *opening = gx_clause_opening (fault->region, section.map);
  if (section.complete)
    gx_advise_clause (checks, finding, fault->region, opening, section.text);
  else
    finding->remedy
        = GX_FIX (checks->arena, ADD_SECTION,
                  gx_format (checks->arena, "%s%s)", opening, section.text),
                  gx_line_words (checks, fault->region, finding->place));
}

/* Describe FAULT, in which the region gets a pointer variable.  */

static void
describe_pointer (struct gx_host_checks *checks,
                  const struct gx_data_fault *fault, struct gx_record *finding)
{
  struct gx_arena *arena = checks->arena;
  const struct gx_data_use *use = fault->use;
  const struct gx_host_variable *variable = use->item.variable;
  const char *name
      = variable && variable->name ? variable->name : finding->subject;
  const char *access = gx_access_text (checks, fault->at, finding->subject);
  struct wanted_section section
      = want_section (checks, fault, name, variable ? variable->rows : "");
  finding->related = gx_item_at (&use->site)->place;
  if (fault->kind == GX_FAULT_ABSENT)
    {
      finding->cause = gx_format (
          arena, "the device accesses %s, but nothing maps what %s points to",
          access, name);
      if (fault->allocation)
        finding->related = gx_item_at (fault->allocation)->place;
      finding->related_text
          = fault->allocation ? "that is host memory, allocated here"
            : fault->variable && fault->variable->name
                ? gx_format (arena, "%s points into %s, which is absent here",
                             name, fault->variable->name)
                : "that is absent when this region starts";
    }
  else
    {
      finding->cause = gx_format (
          arena,
          "the device accesses %s, but %s holds an address of the host's",
          access, name);
      finding->related_text = gx_format (
          arena,
          "this passes only the pointer %s%s, and not what it points to", name,
          variable && variable->array_parameter
              ? ", which is what an array parameter is"
              : "");
    }

  const char *line = gx_line_words (checks, &use->site, finding->place);
  if (use->implicit)
    advise_section (checks, fault, finding, section);
  else if (use->item.sharing != GX_TREAT_MAP
           && use->item.sharing != GX_TREAT_ATTACH)
    finding->remedy = GX_FIX (
        arena, CHANGE_CLAUSE, name, line,
        gx_format (arena, "%s%s)", gx_clause_opening (&use->site, section.map),
                   section.text));
  else
    {
      /* Bounds are those of the region, and may mean less further out.  */
      finding->remedy
          = GX_FIX (arena, WRITE_SECTION, section.text, name, line);
      if (section.complete && gx_same_site_p (&use->site, fault->region))
        finding->edits = gx_replace_list_item (
            &checks->editor, gx_directive_at (&use->site), name, section.text);
    }
}

/* Whether the reference EXPR has a subscript.  */

static bool
subscripted_p (const struct gx_expr *expr)
{
  for (; expr->kind >= GX_EXPR_CONVERT && expr->kind != GX_EXPR_CALL;
       expr = expr->operands[0])
    if (expr->kind == GX_EXPR_ELEMENT || expr->kind == GX_EXPR_OFFSET)
      return true;
  return false;
}

/* Make it the fix of FINDING to map SECTION, and the structure that has its
   pointer, around the region of FAULT.  In OpenACC, GCC refuses one directive
   that names both.  */

static void
advise_nesting (struct gx_host_checks *checks,
                const struct gx_data_fault *fault, struct gx_record *finding,
                struct wanted_section section)
{
  struct gx_arena *arena = checks->arena;
  const char *outer
      = gx_format (arena, "acc data %s%s)",
                   gx_clause_opening (fault->region, fault->use->item.map),
                   gx_item_text (checks, fault->use));
  const char *inner = gx_format (
      arena, "acc data %s%s)", gx_clause_opening (fault->region, section.map),
      section.text);
  finding->remedy = GX_FIX (arena, NEST_DATA, outer, inner);
  if (section.complete && !checks->unit->fortran && !fault->queued)
    finding->edits = gx_insert_before_directive (
        &checks->editor, gx_directive_at (fault->region),
        gx_format (arena, "%s\n#pragma %s", outer, inner));
}

/* Make it the fix of FINDING to map SECTION, of a member, with the others of
   its structure, which the clause of FAULT names.  libgomp takes them only
   from one directive.  */

static void
advise_member (struct gx_host_checks *checks,
               const struct gx_data_fault *fault, struct gx_record *finding,
               struct wanted_section section)
{
  const struct gx_data_site *site = &fault->use->site;
  const struct gx_expr *parent
      = fault->member ? fault->member->operands[0] : NULL;
  if (parent && parent->kind == GX_EXPR_DEREF)
    parent = parent->operands[0];
  const char *path
      = parent ? gx_spell_expr (checks->arena, parent, checks->unit->fortran)
               : NULL;
  const char *other = fault->use->item.name;
  if (path && other && strncmp (other, path, strlen (path)) == 0
      && strchr (".-%", other[strlen (path)])
      && gx_same_site_p (site, fault->region)
      && fault->at->function == site->function)
    advise_section (checks, fault, finding, section);
  else
    finding->remedy = GX_FIX (checks->arena, MAP_WITH, section.text,
                              other ? other : "another member");
}

/* Describe FAULT, in which the device accesses a member that is not mapped. */

static void
describe_missing (struct gx_host_checks *checks,
                  const struct gx_data_fault *fault, struct gx_record *finding)
{
  struct gx_arena *arena = checks->arena;
  const char *name
      = gx_spell_expr (arena, fault->member, checks->unit->fortran);
  if (!name)
    return;
  finding->subject = name;
  finding->cause = gx_format (
      arena,
      "the device accesses %s, but only other members of its structure are "
      "mapped",
      gx_access_text (checks, fault->at, name));
  finding->related = gx_item_at (&fault->use->site)->place;
  finding->related_text = gx_format (arena, "this maps %s, and not %s",
                                     gx_item_text (checks, fault->use), name);
  bool constant = fault->variable && fault->variable->constant;
  advise_member (checks, fault, finding,
                 (struct wanted_section){
                     name, true, constant ? GX_MAP_TO : GX_MAP_TOFROM });
}

/* Describe FAULT, in which a region adds a member to those that are present.
 */

static void
describe_late (struct gx_host_checks *checks,
               const struct gx_data_fault *fault, struct gx_record *finding)
{
  struct gx_arena *arena = checks->arena;
  const char *item = gx_item_text (checks, fault->use);
  const char *other = fault->mapping->item.name;
  other = other ? other : "another member";
  finding->cause = gx_format (
      arena,
      "%s cannot be mapped here, as other members of its structure are "
      "present without it",
      item);
  finding->related = gx_item_at (&fault->mapping->site)->place;
  finding->related_text = gx_format (arena, "this maps %s, and not %s", other,
                                     fault->use->item.name);
  finding->remedy = GX_FIX (arena, MAP_WITH, item, other);
}

/* Describe FAULT, in which the device loads the pointer from mapped data.  */

static void
describe_member (struct gx_host_checks *checks,
                 const struct gx_data_fault *fault, struct gx_record *finding)
{
  struct gx_arena *arena = checks->arena;
  const struct gx_item *load = gx_item_at (fault->other);
  const struct gx_data_site *mapped
      = fault->use ? &fault->use->site : fault->region;
  const char *holder = fault->holder && strcmp (fault->holder, "this") != 0
                           ? fault->holder
                           : "the object";
  const char *pointer = gx_access_text (checks, fault->other, NULL);
  finding->related = gx_item_at (mapped)->place;
  if (!pointer)
    {
      finding->subject = holder;
      finding->cause = gx_format (
          arena,
          "the device uses the elements of %s, which are in the host's "
          "memory",
          holder);
      finding->related_text = gx_format (
          arena, "this maps the bytes of %s, and not what it points to",
          holder);
      finding->remedy = GX_FIX (arena, MAP_ELEMENTS, holder);
      return;
    }

  finding->subject = pointer;
  finding->cause = gx_format (
      arena, "the device %s %s, which %s",
      checks->unit->fortran ? "accesses" : "follows the pointer", pointer,
      checks->unit->fortran ? "has been allocated only on the host"
                            : "holds an address of the host's");
  finding->related_text
      = load->expr->symbol && checks->unit->fortran
            ? gx_format (arena,
                         "%s is declared for the device, but this region "
                         "does not map its data",
                         pointer)
            : gx_format (arena, "this maps %s, but not the data of %s", holder,
                         pointer);
  if (subscripted_p (load->expr)
      && !(fault->member == load->expr && fault->use
           && fault->use->item.member))
    finding->remedy = GX_FIX (arena, ONE_BLOCK, holder);
  else if (load->expr->symbol && checks->unit->fortran)
    finding->remedy
        = GX_FIX (arena, ADD_CLAUSE_AT,
                  gx_format (arena, "%s%s)",
                             gx_openacc_p (gx_item_at (fault->region))
                                 ? "copy("
                                 : "map(always, tofrom: ",
                             pointer),
                  gx_line_words (checks, fault->region, finding->place));
  else if (load->expr->symbol
           && fault->other->function != fault->region->function)
    finding->remedy = GX_FIX (arena, MAP_OUTSIDE, pointer);
  else if (fault->use && fault->use->item.member && fault->member)
    advise_member (checks, fault, finding,
                   want_section (checks, fault, pointer, ""));
  else if (fault->other->function != fault->region->function)
    finding->remedy = GX_FIX (arena, MAP_MEMBER, pointer, holder);
  else if (checks->unit->fortran && !gx_openacc_p (gx_item_at (fault->region)))
    finding->remedy = GX_FIX (arena, PASS_COMPONENT, pointer);
  else if (gx_openacc_p (gx_item_at (mapped)) && fault->use
           && !fault->use->implicit && gx_same_site_p (mapped, fault->region))
    advise_nesting (checks, fault, finding,
                    want_section (checks, fault, pointer, ""));
  else
    advise_section (checks, fault, finding,
                    want_section (checks, fault, pointer, ""));
}

static void
describe_unmapped (struct gx_host_checks *checks,
                   const struct gx_data_fault *fault,
                   struct gx_record *finding)
{
  struct gx_arena *arena = checks->arena;
  switch (fault->kind)
    {
    case GX_FAULT_ABSENT:
    case GX_FAULT_BARE_POINTER:
      describe_pointer (checks, fault, finding);
      break;
    case GX_FAULT_MISSING_MEMBER:
      describe_missing (checks, fault, finding);
      break;
    case GX_FAULT_LATE_MEMBER:
      describe_late (checks, fault, finding);
      break;
    case GX_FAULT_VIRTUAL_CALL:
      finding->cause
          = gx_format (arena,
                       "the device makes a virtual call on %s, whose table of "
                       "functions is the host's",
                       finding->subject);
      finding->related = gx_item_at (&fault->use->site)->place;
      finding->related_text
          = gx_format (arena, "this maps %s as the host has constructed it",
                       finding->subject);
      finding->remedy = GX_FIX (arena, DIRECT_CALL, finding->subject);
      break;
    case GX_FAULT_NOT_PRESENT:
      finding->cause = gx_format (
          arena, "%s must be present here, but nothing has mapped it",
          finding->subject);
      if (fault->allocation)
        {
          finding->related = gx_item_at (fault->allocation)->place;
          finding->related_text = "it is allocated here";
        }
      gx_advise_direction (checks, finding, fault->use, GX_MAP_TOFROM);
      break;
    default:
      describe_member (checks, fault, finding);
    }
}

static void
check_unmapped_data (struct gx_host_checks *checks)
{
  gx_report_faults (checks, GX_FAULT_ABSENT, GX_FAULT_NOT_PRESENT,
                    describe_unmapped);
}

GX_DEFINE_CHECKER (UNMAPPED_DATA) = { .run_on_unit = check_unmapped_data };
