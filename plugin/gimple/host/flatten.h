/* The flat version of an OpenMP region: what its files share.

     flatten.cc       copies the region, and sees the copy into the object
     flatten-nest.cc  reads the nest of directives, for core/flatten.h to judge
     flatten-loop.cc  replaces the nest by a loop over the lanes of the grid
     flatten-reductions.cc  combines the lanes' shares of a reduction
     block-region.cc  reads and rewrites the directives for a block version
     block-bodies.cc  has that call the bodies of its parallel constructs
     block-callees.cc  notes what the functions that it may call ask of a team

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_HOST_FLATTEN_H
#define GX_GIMPLE_HOST_FLATTEN_H

#include "gimple/common/flat.h"

/* Call VISIT for each statement of BODY, with its iterator, until it returns
   true for one, whose insides are then skipped.  */

template <typename Visitor>
void
gx_for_each_statement (gimple_seq *body, Visitor visit)
{
  walk_stmt_info info = {};
  info.info = &visit;
  walk_gimple_seq_mod (
      body,
      [] (gimple_stmt_iterator *at, bool *handled_p, walk_stmt_info *walk) {
        *handled_p = (*static_cast<Visitor *> (walk->info)) (at);
        return NULL_TREE;
      },
      NULL, &info);
}

/* The one clause that stands for all that privatise a variable.  */
struct gx_flat_variable
{
  tree clause;      /* That of the innermost construct.  */
  unsigned sharing; /* A gx_flat_clause.  */
};

/* The nest of directives in the body of a target construct.  */
class gx_directive_nest
{
public:
  explicit gx_directive_nest (gimple_seq body);
  ~gx_directive_nest () { gx_arena_release (&m_arena); }

  /* Return the clause CODE of the construct at LEVEL, or null.  */
  tree clause (gx_flat_level level, omp_clause_code code) const;

  gimple *constructs[GX_N_FLAT_LEVELS] = {}; /* Null where there is none.  */
  gomp_for *loop = nullptr;                  /* The innermost of them.  */
  gx_flat_nest facts = {};
  auto_vec<gx_flat_variable> variables;
  const char *refusal = nullptr; /* Why it cannot be flattened.  */

private:
  void refuse (const char *reason);
  void read_sequence (gimple_seq seq, bool bounds_p);
  void read_statement (gimple *stmt, bool bounds_p);
  void read_construct (gimple *stmt, gx_flat_level level);
  void read_clause (tree clause, gx_flat_level level);
  void read_loop ();
  void merge_clauses ();
  void read_schedules ();
  void find_carried ();
  static tree read_body (gimple_stmt_iterator *, bool *, walk_stmt_info *);
  static tree read_operand (tree *, int *, void *);

  /* A clause that privatises a variable.  */
  struct copy
  {
    tree clause;
    gx_flat_level level;
    unsigned sharing;
  };

  gx_arena m_arena = {};
  auto_vec<copy> m_copies;
  hash_set<tree> m_locals; /* The variables and labels seen in the region.  */
  int m_depth = -1;        /* The level of the construct being read.  */
  bool m_loads_p = false;  /* Code outside the parallel construct loads.  */
  tree m_assigned = NULL_TREE; /* A variable of the user's that it sets.  */
  auto_vec<tree> m_preset;     /* Those that any code before the loop sets.  */
};

/* Return the name of the directive STMT.  */
const char *gx_directive_name (const gimple *stmt);

/* Return about how many iterations LOOP has, or INT64_MAX if that is not
   constant.  */
int64_t gx_trips_of (gomp_for *loop);

/* Whether lanes can combine the reduction CLAUSE in registers.  */
bool gx_register_reduction_p (tree clause);

/* Return the type of the scalar that the reduction CLAUSE combines.  */
tree gx_reduction_type (tree clause);

/* Rewrite BODY, a copy of a region's body that nothing is against, for a flat
   kernel.  */
void gx_flatten_body (gimple_seq *body);

/* Return the routine of libgomp's that STMT calls, if any.  */
gx_team_routine gx_routine_called (const gimple *stmt);

gx_block_region gx_read_block_region (gomp_target *target);

/* Rewrite BODY, a copy of a region's body, for a block kernel.  */
void gx_rewrite_block_body (gimple_seq *body);

/* Have the current function, a block version that has just been outlined, call
   the bodies of its parallel constructs.  */
void gx_call_parallel_bodies ();

/* Whether STMT is a worksharing loop for which gx_counter_fits_p fails.  */
bool gx_narrow_loop_p (gimple *stmt);

/* Return the address of the clauses of STMT, if it is a construct whose
   clauses walk_gimple_op skips; else null.  */
tree *gx_unwalked_clauses (gimple *stmt);

/* Note the traits of STMT, which the current function has outside its regions,
   that GCC's lowering would hide.  */
void gx_note_source_traits (gimple *stmt);

/* Return those traits of the function DECL, with its callees in the unit.  */
unsigned gx_source_traits (tree decl);

/* What the worksharing construct of a flat version takes its thread's number
   and the size of its team to be; see flatten-loop.cc.  */
enum
{
  GX_FLAT_THREAD_NUM = 0,
  GX_FLAT_NUM_THREADS = 2
};

#endif
