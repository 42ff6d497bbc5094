/* The parts of the analysis of core/mapping.h.

     control.c     runs the items: arms, jumps, loops and constructs
     calls.c       enters the functions of the unit, and models the others
     directives.c  maps, updates and unmaps, as libgomp does
     pieces.c      keeps the members and sections of one object apart
     variables.c   gives a construct its variables, by clause or by default
     accesses.c    judges each read and write
     faults.c      collects the faults, and keeps those that stand
     repeats.c     finds the copies that a loop need not repeat
     footprints.c  compares the bytes that accesses and sections cover
     memory.c      objects, and the integers and pointers in them
     evaluate.c    computes expressions
     state.c       what is known at one point, and its joins

   An integer is a sum over atoms, each of which stands for an unknown value or
   counts the trips of a loop.  A pointer is an object and such a sum.  So a
   subscript, a Fortran descriptor and a section need no rules of their own.

   "Plain" code is a compute construct, or a loop with no directive in it.  It
   is run once, for all of its iterations together, and there a write counts
   even if it is conditional.  A loop with directives is run for two trips.

   It assumes that a loop whose count is unknown has two trips or more; that no
   arithmetic overflows; and that pointers of unknown origin do not alias.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_MAPPING_INTERPRETER_H
#define GX_CORE_MAPPING_INTERPRETER_H

#include "core/mapping.h"
#include "core/sums.h"

enum side
{
  HOST,
  DEVICE
};

#define N_SAMPLES 3

struct atom
{
  /* If it counts the trips of a loop, from 0: their number.  */
  const struct gx_sum *trips;
  bool varying; /* It is unknown, and may differ between iterations.  */

  /* Values for which footprints are compared; see footprints.c.  */
  int64_t samples[N_SAMPLES];
};

/* Why the device has a pointer that it may be unable to follow.  */
struct origin
{
  enum gx_fault_kind kind;
  const struct gx_data_use *use;
  const struct gx_data_site *load;
  const char *holder;
  bool attached; /* It is right if its object is present.  */
  bool at_start; /* It points at the start of its object.  */
};

static inline bool
looked_up_p (const struct origin *origin)
{
  return origin->kind == GX_FAULT_ABSENT || origin->attached;
}

/* An integer, NUMBER; or a pointer, NUMBER bytes into OBJECT.  */
struct value
{
  struct object *object;
  const struct gx_sum *number;
  const struct origin *origin;
};

/* An integer or a pointer at a constant offset in an object.  */
struct cell
{
  struct object *object;
  struct cell *next;
  int64_t offset, bytes;
  gx_id slot;
  bool attached; /* The device's copy may hold an address of the device's.  */
  gx_id widened; /* The last loop that has forgotten its value on entry.  */

  /* Its value while the state has none, as of GENERATION.  */
  struct value unset;
  gx_id generation;
};

/* A variable in one call, an allocation, or what an unknown pointer points
   at.  Nothing here depends on the path: flags are only ever set.  */
struct object
{
  gx_id slot;
  const char *name; /* The last under which the program has reached it.  */
  const struct gx_host_variable *variable;
  const struct gx_data_site *allocation;
  const struct gx_sum *bytes;
  gx_id born; /* By the clock.  */

  /* The generation in which it is absent until the state says more, or
     GX_NONE if it never is.  */
  gx_id generation;

  bool host_memory; /* Its address is surely none of the device's.  */
  bool local;       /* It exists only on the device, or in one construct.  */
  bool exposed;     /* Unknown code can reach it.  */
  bool untracked;   /* Where it is valid is not followed.  */
  bool lost;        /* Nor is what it holds: it has unknown names.  */
  bool blank;       /* A cell with no value has not been initialised.  */
  bool attached;    /* As for a cell, at some offset.  */
  bool assigned;    /* Something may have given it a value.  */
  bool split;       /* It has been mapped in pieces, or is one.  */
  bool optional;    /* The program reckons with its being absent.  */
  bool recomputed;  /* The host has begun to do what the device did to it.  */

  struct object *whole; /* If it is a piece; see pieces.c.  */
  gx_id named;          /* When a clause last named a member that it has.  */

  struct cell *cells;
  int n_cells;
  GX_VEC (struct object *) targets; /* Of the pointers that it has held.  */

  /* If it has been given only addresses of the host's: what stands for their
     targets, where the offset of a pointer is not known.  */
  struct object *rows;
  bool foreign_pointers;

  /* It stands for one of these, which are lost if it is used.  */
  struct object *either[2];

  /* The constructs that hold it mapped, and the call that has the innermost.
     That follows their nesting, so it needs no state.  */
  int holders;
  gx_id holding_call;

  struct private_copy *copy; /* If it is one.  */

  /* If it is local: the last store to a copy of it, which it lacks.  */
  const struct cause *lost_store;

  /* Where the last read found it out of date, and the item that holds that
     read.  A write there is taken to store what was computed from it.  */
  const struct gx_sum *faulty_offset;
  gx_id faulty_parent;
  const struct gx_data_site
      *pointer_read;                /* The device's last, of one in it.  */
  const struct candidate *reported; /* The last that stands.  */

  /* By the clock: the host's last access, and the last time that what the
     device wrote was dropped.  */
  gx_id touched, discarded;
  struct repeat *repeats; /* See repeats.c.  */
};

struct private_copy
{
  struct value original;
  enum side side; /* On which the construct finds the original.  */
  const struct gx_data_use *use;
  int doubt; /* Where the construct began.  */
  bool written, read;
  const struct extent *store; /* The first.  */
  gx_id blank_read; /* The candidate for a read that may be skipped.  */
};

/* BYTES bytes at OFFSET, for all values of the atoms in that which count
   trips.  Either may be unknown.  */
struct extent
{
  const struct gx_sum *offset, *bytes;
  bool exact; /* Each of those is accessed.  */
  const struct gx_data_site *site;
};

struct section
{
  struct extent extent;
  struct extent bounds; /* All of its member, or else the same.  */
  const struct gx_data_use *use;
  bool certain; /* The data was absent before, so no more of it is mapped.  */
};

struct piece
{
  struct object *object;
  const struct piece *next;
};

/* Why one copy of an object is out of date.  Lists share their tails.  */
struct cause
{
  enum gx_fault_kind kind;
  struct extent extent;
  const struct gx_data_use *use; /* Unless it is GX_FAULT_STALE.  */
  const struct cause *next;
};

/* Where an object is, and where it is valid.  */
struct residence
{
  int count;    /* "enter data" has mapped it at least so often.  */
  bool exact;   /* Nothing else has, besides its holders.  */
  bool read;    /* The device has read it before it wrote any of it.  */
  bool fetched; /* An update may have copied it to the host.  */
  bool dirty[2];
  const struct section *section; /* Null if it is unknown.  */
  const struct piece *pieces;    /* What is mapped beside that.  */
  const struct cause *stale[2];
  const struct gx_data_use *missed[2]; /* See gx_data_fault's USE.  */
};

/* Both maps are persistent, so a state is copied by assignment.  A call of
   unknown code starts a new generation, in which all that they say of exposed
   objects is void.  */
struct state
{
  const void *values, *residences;
  gx_id generation;
  bool dead; /* No path leads here.  */
};

/* The state of the jumps to a label that has not been reached yet.  */
struct pending_jump
{
  gx_id label; /* GX_NONE for a return.  */
  struct state state;
  int doubt;
};

/* One call of a function.  */
struct frame
{
  const struct gx_host_function *function;
  struct function_state *known;
  const struct gx_data_site *call;
  gx_id started; /* By the clock.  */
  gx_id item;    /* The current one.  */
  gx_id loop;    /* The innermost around that, or GX_NONE.  */
  struct state switch_state;
  GX_VEC (struct pending_jump) jumps;
};

struct function_state
{
  gx_id call;     /* When the running call started, or GX_NONE.  */
  enum side side; /* That runs it.  */
  bool visited;
  struct plan **plans; /* By item; see variables.c.  */

  /* By item: the kinds of fault that some visit has not found there.  */
  unsigned *cleared;
};

struct binding
{
  struct object *object;
  gx_id call; /* That of an automatic variable's function.  */

  /* For variables.c.  */
  gx_id seen, shadowed, named, result;
};

/* A fault, which stands if it is SURE or if every visit of its item has it. */
struct candidate
{
  struct gx_data_fault fault;
  bool sure, dropped;

  /* A read in plain code is dropped unless OBJECT still has CAUSE at the end.
   */
  struct object *object;
  const struct cause *cause;
  const struct candidate *earlier; /* That stands, on the same object.  */
};

/* A copy that has surely been made.  */
struct copy_event
{
  struct object *object;
  const struct gx_data_use *use;
  const struct gx_data_site *site;
  struct extent extent;
  unsigned direction;
  int doubt;
};

struct interpreter
{
  struct gx_host_unit *unit;
  struct gx_arena *arena;
  struct gx_mapping result;

  struct state state;
  struct frame *frame;
  int depth; /* Of calls.  */
  enum side side;
  const struct gx_data_site *region;

  gx_id clock;      /* It advances at each event that needs a number.  */
  int64_t fuel;     /* How many more items may be run twice, or in callees.  */
  gx_id first_root; /* The clock when the current root was entered.  */
  bool in_main;
  bool blind; /* Nothing is known, until the next root.  */
  bool queued, mapped_any;
  const struct gx_sum *device; /* The number that directives have named.  */

  /* How many conditions that may fail lie on the way to the current item; the
     same where the outermost loop or call began, and the outermost plain loop.
     The last two are negative outside of those.  */
  int doubt, repeated_doubt, plain_doubt;
  int region_doubt;     /* Likewise where the compute construct began.  */
  int plain;            /* The depth of plain code.  */
  gx_id plain_loop;     /* When the innermost plain loop began, or 0.  */
  bool leaves_early;    /* A jump can leave a plain loop around the item.  */
  gx_id first_in_plain; /* The first candidate of the outermost plain code.  */

  GX_VEC (struct atom) atoms;
  GX_VEC (struct operation) operations; /* See memory.c.  */
  GX_VEC (struct cell *) cells;         /* By slot.  */
  GX_VEC (struct object *) objects;
  GX_VEC (struct binding) bindings; /* By variable.  */
  GX_VEC (struct function_state *) functions;
  GX_VEC (struct candidate) candidates;
  GX_VEC (struct copy_event) copies;
};

static inline const struct gx_effect *
current_effect (const struct interpreter *in)
{
  return &in->frame->function->effects[in->frame->item];
}

static inline const struct gx_item *
current_item (const struct interpreter *in)
{
  return &in->frame->function->body.items.at[in->frame->item];
}

static inline struct object *
whole_of (struct object *place)
{
  return place->whole ? place->whole : place;
}

static inline bool
tracked_p (const struct interpreter *in, struct object *object)
{
  return object && !whole_of (object)->untracked && !in->blind;
}

static inline bool
pointer_variable_p (const struct object *object)
{
  return object->variable && object->variable->category == GX_CATEGORY_POINTER;
}

/* Whether USE may name less than all of its object.  */

static inline bool
partial_p (const struct gx_data_use *use)
{
  return use->item.section || use->item.member;
}

static inline bool
present_p (const struct object *object, const struct residence *residence)
{
  return object->holders || residence->count;
}

static inline bool
absent_p (const struct object *object, const struct residence *residence)
{
  return residence->exact && !present_p (object, residence)
         && !residence->pieces;
}

static inline bool
null_value_p (struct value value)
{
  return !value.object && value.number && !value.number->count;
}

/* state.c.  */

/* Return the value of CELL, or null if the current state has none.  */
const struct value *gx_cell_value (const struct interpreter *in,
                                   const struct cell *cell);
void gx_set_cell (struct interpreter *in, const struct cell *cell,
                  struct value value);
struct residence gx_residence_of (const struct interpreter *in,
                                  const struct object *object);
void gx_set_residence (struct interpreter *in, const struct object *object,
                       struct residence residence);

/* Make the current state one that also holds on the paths of OTHER.  */
void gx_join_state (struct interpreter *in, struct state other);

/* Go back to the state SAVED, for another path.  */
void gx_resume_state (struct interpreter *in, struct state saved);

/* memory.c.  */

/* Return an object that is absent if FRESH, and otherwise of unknown origin.
 */
struct object *gx_new_object (struct interpreter *in, bool fresh);
struct binding *gx_binding_of (struct interpreter *in,
                               const struct gx_host_variable *variable);
struct value gx_address_of (struct interpreter *in,
                            const struct gx_host_variable *variable);

/* Set that flag of OBJECT, which may be null, and of all that it points at. */
void gx_lose_object (struct interpreter *in, struct object *object);
void gx_expose_object (struct interpreter *in, struct object *object);

/* Lose OBJECT, whose address or whose pointers may now be the device's.  */
void gx_abandon_object (struct interpreter *in, struct object *object);

/* Return a value that is A on some paths and B on the others.  */
struct value gx_either_value (struct interpreter *in, struct value a,
                              struct value b);

/* Return the cell of BYTES at ADDRESS, or null if it can have none.  */
struct cell *gx_cell_at (struct interpreter *in, struct value address,
                         int64_t bytes);
struct value gx_load_value (struct interpreter *in, struct value address,
                            int64_t bytes, bool pointer);
void gx_store_value (struct interpreter *in, struct value address,
                     int64_t bytes, struct value value);

/* Forget the values in the BYTES at ADDRESS; with 0, in all of its object.  */
void gx_clobber_values (struct interpreter *in, struct value address,
                        int64_t bytes);

/* Forget those of OBJECT that are no pointers, for a number has been stored in
   one of its arrays.  */
void gx_clobber_integers (struct interpreter *in, struct object *object);
void gx_copy_values (struct interpreter *in, struct value to,
                     struct value from, int64_t bytes);

/* evaluate.c.  */

/* Return an atom for an unknown integer; or one that counts up to TRIPS.  */
const struct gx_sum *gx_new_atom (struct interpreter *in,
                                  const struct gx_sum *trips);

/* Return the value of SUM in sample number S.  */
int64_t gx_sample_of (const struct interpreter *in, const struct gx_sum *sum,
                      int s);

/* Return an atom for a value that is the same in all iterations.  */
const struct gx_sum *gx_invariant_atom (struct interpreter *in);

struct value gx_evaluate (struct interpreter *in,
                          const struct gx_rvalue *rvalue);

/* Return 1 or 0 if CONDITION is known to hold or to fail, and otherwise -1. */
int gx_decide (struct interpreter *in, const struct gx_rvalue *condition);

/* Return A KIND B, where KIND is a division, a minimum or a maximum.  */
const struct gx_sum *gx_operate (struct interpreter *in,
                                 enum gx_rvalue_kind kind,
                                 const struct gx_sum *a,
                                 const struct gx_sum *b);

/* footprints.c.  */

/* Whether A and B, in an object of which WHOLE is mapped or allocated, have a
   byte in common.  WHOLE may be null.  */
bool gx_overlap_p (struct interpreter *in, const struct extent *a,
                   const struct extent *b, const struct extent *whole);

/* Whether A has every byte of B.  */
bool gx_covers_p (struct interpreter *in, const struct extent *a,
                  const struct extent *b);

/* Return the first of the accesses that EXTENT stands for.  */
struct extent gx_first_access (struct interpreter *in,
                               const struct extent *extent);

/* These hold for all sizes, unlike the two above.  SECTION has no loops.
   Whether A is inside SECTION; whether some of it is outside; whether all of
   it is; and whether it starts inside, with no stride that is too long for
   that.  */
bool gx_within_p (struct interpreter *in, const struct extent *a,
                  const struct extent *section);
bool gx_protrudes_p (struct interpreter *in, const struct extent *a,
                     const struct extent *section);
bool gx_apart_p (struct interpreter *in, const struct extent *a,
                 const struct extent *section);
bool gx_starts_in_p (struct interpreter *in, const struct extent *a,
                     const struct extent *section);

/* Return by how many bytes ACCESS surely ends after SECTION, or starts before
   it if BEFORE; or null if it need not.  */
const struct gx_sum *gx_excess (struct interpreter *in,
                                const struct extent *access,
                                const struct extent *section, bool before);

/* accesses.c.  */

/* The current item makes an access of KIND to the BYTES at ADDRESS, which hold
   a POINTER or not.  */
void gx_judge_access (struct interpreter *in, enum gx_item_kind kind,
                      struct value address, const struct gx_sum *bytes,
                      bool pointer);
void gx_run_access (struct interpreter *in);

/* The current side may have written any of OBJECT.  */
void gx_touch_object (struct interpreter *in, struct object *object);

/* Return LIST with CAUSE before it.  */
const struct cause *gx_add_cause (struct interpreter *in, struct cause cause,
                                  const struct cause *list);

/* faults.c.  */

/* Return the site of the current item, unless that is in a library.  */
struct gx_data_site gx_users_site (const struct interpreter *in);

/* Return the current item as a site; or the user's call that leads to it.  */
const struct gx_data_site *gx_current_site (struct interpreter *in);

/* Add a fault of KIND with OBJECT, at the current item.  */
struct gx_data_fault *gx_add_fault (struct interpreter *in,
                                    enum gx_fault_kind kind,
                                    struct object *object);

/* Bracket plain code.  */
void gx_enter_plain (struct interpreter *in);
void gx_leave_plain (struct interpreter *in);

/* Move the candidates that stand to the result.  */
void gx_settle_faults (struct interpreter *in);

/* directives.c.  */

/* A use of data by a construct that is running.  */
struct held_data
{
  struct gx_data_use *use;
  struct object *object;
  struct extent extent, bounds; /* As for a section.  */
  gx_id holding_call;           /* The object's, before.  */
};

/* Evaluate USE, a data clause.  Map that data, until gx_unmap_data if HELD. */
struct held_data gx_map_data (struct interpreter *in, struct gx_data_use *use,
                              bool held);
void gx_unmap_data (struct interpreter *in, struct held_data data);
void gx_exit_data (struct interpreter *in, struct gx_data_use *use);
void gx_update_data (struct interpreter *in, struct gx_data_use *use);

/* The device's copy of the pointer at ADDRESS gets an address of its own.  */
void gx_attach_pointer (struct interpreter *in, struct value address);

/* pieces.c.  */

struct places
{
  struct object **at;
  gx_id count, capacity;
};

/* Return those of OBJECT and its pieces that are present.  */
struct places gx_places_of (struct interpreter *in, struct object *object);

/* Return the place in which libgomp finds DATA, or null.  Either may leave its
   object untracked.  */
struct object *gx_find_place (struct interpreter *in,
                              const struct held_data *data);

/* Return a place for DATA, which has none; and end the piece PLACE.  */
struct object *gx_add_place (struct interpreter *in,
                             const struct held_data *data);
void gx_remove_piece (struct interpreter *in, struct object *place);

/* Return the one of PLACES to which the current side's ACCESS goes, or null if
   that is not known.  */
struct object *gx_place_of_access (struct interpreter *in,
                                   struct places places,
                                   const struct extent *access);

/* Whether PLACES are all that is mapped of OBJECT, and are other members than
   that of ACCESS.  */
bool gx_missing_member_p (struct interpreter *in, struct object *object,
                          struct places places, const struct extent *access);

/* variables.c.  */

struct saved_binding
{
  const struct gx_host_variable *variable;
  struct object *outer, *copy;
};

/* What must be undone at the end of a construct.  */
struct environment
{
  GX_VEC (struct held_data) held;
  GX_VEC (struct saved_binding) bindings;
};

/* Carry out the clauses of the current item, a construct.  Unless CERTAIN it
   may be skipped, or be for another device, so its data is no longer tracked.
 */
struct environment gx_enter_construct (struct interpreter *in, bool certain);
void gx_leave_construct (struct interpreter *in,
                         const struct environment *environment);

/* repeats.c.  */

/* A loop with directives, at the current item, has been run for two trips.  */
struct two_trips
{
  gx_id started;    /* By the clock.  */
  gx_id generation; /* At that time.  */
  gx_id first_copy[2];
};

void gx_find_repeated_copies (struct interpreter *in, struct two_trips loop);

/* calls.c.  */

struct function_state *gx_function_state (struct interpreter *in,
                                          const struct gx_host_function *f);
void gx_run_call (struct interpreter *in);

/* control.c.  */

/* Run the body of the current frame's function.  */
void gx_run_body (struct interpreter *in);

#endif
