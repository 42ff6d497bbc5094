/* The user's items in a directive's data clauses, and where each lies in its
   structure.  They are read from GENERIC, for the repairs of mapped members.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_HOST_MEMBER_ITEMS_H
#define GX_GIMPLE_HOST_MEMBER_ITEMS_H

#include "gimple/common/compat.h"

/* The clauses that the front end has made of one item of a data clause.  */
struct gx_mapped_item
{
  tree data;       /* The first.  */
  tree last;       /* Of the chain.  */
  tree descriptor; /* The one that maps a Fortran descriptor, or null.  */
  tree pointer;    /* The one that sets a member to point at DATA, or null.  */
};

/* Where a member is.  */
struct gx_member_position
{
  tree origin;          /* A variable, or the pointer to the structure.  */
  bool indirect_p;      /* It is such a pointer.  */
  bool in_array_p;      /* The structure is an element of an array.  */
  tree variable_offset; /* From ORIGIN; or null.  */
  HOST_WIDE_INT offset; /* In addition, in bytes.  */
};

/* Return the pointer or the object that T is, without conversions.  */
tree gx_bare_operand (tree t);

/* Return the array of which REF is an element, or else REF.  */
tree gx_whole_array (tree ref);

/* Whether REF is a member, or an element of one.  */
bool gx_member_ref_p (tree ref);

/* Return the variable, the element or the target of a pointer that has the
   member REF.  */
tree gx_structure_of (tree ref);

bool gx_dereference_p (tree t);

/* Whether POINTER is that of a Fortran array's descriptor.  */
bool gx_descriptor_data_p (tree pointer);

/* Return where REF is.  An element of an array is where that is.  */
gx_member_position gx_position_of (tree ref);

/* Whether AT is in a variable, or in what a reference is bound to.  */
bool gx_in_variable_p (const gx_member_position &at);

/* Whether AT is in what a member of another structure points at.  */
bool gx_behind_member_p (const gx_member_position &at);

/* Whether CLAUSE belongs to the item of the clause before it.  */
bool gx_trailing_clause_p (tree clause);

/* Whether CLAUSE only attaches or detaches a pointer.  */
bool gx_bare_attachment_p (tree clause);

/* Whether ITEM is a member that lies in its structure.  */
bool gx_listed_member_p (const gx_mapped_item &item);

/* Return the member that ITEM's section is behind: its pointer, or the Fortran
   descriptor that has that.  */
tree gx_section_member (const gx_mapped_item &item);

/* Return the clauses of DIRECTIVE, a compute or data construct, after new
   implicit ones for the structures that the repair maps whole.  */
tree gx_with_whole_structures (tree directive);

/* What becomes of the reference to its structure that a section counts.  */
enum gx_section_count
{
  GX_COUNT_NONE, /* GCC counts none either.  */
  GX_COUNT_KEPT,
  GX_COUNT_DROPPED
};

/* The items of one directive.  */
class gx_mapped_items
{
protected:
  explicit gx_mapped_items (tree directive);

  /* Fill the lists, and return false if an item has an unknown form.  */
  bool split_items ();

  /* Record what ITEM maps.  A section counts as its whole array.  */
  void note_coverage (const gx_mapped_item &item);

  /* Whether an item that was noted maps something around REF.  */
  bool covered_p (tree ref);

  /* Likewise, or whether the directive names a member of its structure.  */
  bool joined_p (tree ref);

  /* Whether the pointer REF has one count of references with something that
     the directive names.  OpenACC has a count for each member.  */
  bool
  shares_count_p (tree ref)
  {
    return m_openacc_p ? covered_p (ref) : joined_p (ref);
  }

  /* Note the coverage of all items, and return whether the list that GCC
     would make of them may be wrong.  This and the next are in
     member-faults.cc.  */
  bool gcc_is_wrong_p ();

  gx_section_count section_count (const gx_mapped_item &section);

  /* Return how to map all of the structure at AT, if the directive names only
     sections behind it and its kernels use other members.  Otherwise return
     GOMP_MAP_ALLOC.  This is in member-uses.cc.  */
  gomp_map_kind whole_structure_kind (const gx_member_position &at);

  tree m_directive, *m_clauses;
  bool m_openacc_p, m_compute_p, m_enter_p, m_exit_p;
  auto_vec<gx_mapped_item> m_items;
  auto_vec<tree> m_others;                /* The clauses that map nothing.  */
  hash_set<tree_operand_hash> m_objects;  /* Those that are mapped.  */
  hash_set<tree_operand_hash> m_pointers; /* Those whose targets are.  */
  hash_set<tree_operand_hash> m_origins;  /* Of the members among those.  */
  hash_set<tree> m_named;                 /* The variables in any clause.  */
  hash_map<tree_operand_hash, gomp_map_kind>
      m_whole_kinds; /* For each origin.  */
};

#endif
