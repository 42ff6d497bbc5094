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

bool gx_dereference_p (tree t);

/* Whether POINTER is that of a Fortran array's descriptor.  */
bool gx_descriptor_data_p (tree pointer);

/* Return where REF is.  An element of an array is where that is.  */
gx_member_position gx_position_of (tree ref);

/* Whether AT is in a variable, or in what a reference is bound to.  */
bool gx_in_variable_p (const gx_member_position &at);

/* Whether CLAUSE belongs to the item of the clause before it.  */
bool gx_trailing_clause_p (tree clause);

/* Whether CLAUSE only attaches or detaches a pointer.  */
bool gx_bare_attachment_p (tree clause);

/* Whether ITEM is a member that lies in its structure.  */
bool gx_listed_member_p (const gx_mapped_item &item);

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

  tree m_directive, *m_clauses;
  bool m_openacc_p, m_compute_p, m_enter_p, m_exit_p;
  auto_vec<gx_mapped_item> m_items;
  auto_vec<tree> m_others;                /* The clauses that map nothing.  */
  hash_set<tree_operand_hash> m_objects;  /* Those that are mapped.  */
  hash_set<tree_operand_hash> m_pointers; /* Those whose targets are.  */
  hash_set<tree> m_named;                 /* The variables in any clause.  */
};

#endif
