/* Follow a program's data between the host and the device.

   This is an abstract interpretation of the unit's host code, and of the
   regions and functions that it runs.  For each variable and allocation it
   keeps what libgomp would: whether it is mapped, how often, and which
   section.  It also keeps which of the two copies is out of date, and why:

       float y[128];                      absent
       y[i] = 1;
       acc parallel copyout(y)            mapped; the device's is undefined
         y[i] += 2;                       a fault: it reads the device's
                                          absent

   The states are those of ARBALEST (Yu, Protze, Hernandez and Sarkar, 2021),
   which follows them at run time.  Here a fact must hold on every path, and
   what another file may have done is unknown.  core/mapping/interpreter.h
   lists the parts, and what they assume.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_MAPPING_H
#define GX_CORE_MAPPING_H

#include "core/region/unit.h"

/* An item of a function, as reached through the call CALLER; which is null at
   the function that the analysis started from.  */
struct gx_data_site
{
  const struct gx_host_function *function;
  gx_id item;
  const struct gx_data_site *caller;
};

static inline const struct gx_item *
gx_item_at (const struct gx_data_site *site)
{
  return &site->function->body.items.at[site->item];
}

static inline bool
gx_same_site_p (const struct gx_data_site *a, const struct gx_data_site *b)
{
  return a->function == b->function && a->item == b->item;
}

/* What one directive does with one variable or section, by a clause or by
   default.  */
struct gx_data_use
{
  struct gx_data_site site; /* Without a caller.  */
  struct gx_list_item item;
  bool implicit;

  /* The directions in which it copies, or may; and how many bytes, which is
     negative unless that is always the same constant.  */
  unsigned copies;
  int64_t bytes;
};

enum gx_fault_kind
{
  /* The device follows an address of the host's.  */
  GX_FAULT_ABSENT,       /* Nothing maps what the pointer of USE points at.  */
  GX_FAULT_BARE_POINTER, /* USE passes the pointer on as it is.  */
  GX_FAULT_UNATTACHED,   /* The pointer, loaded at OTHER, is a part of USE.  */
  GX_FAULT_CONTAINER,    /* It is that of a standard container.  */
  GX_FAULT_MISSING_MEMBER, /* USE has mapped only others of its structure.  */
  GX_FAULT_VIRTUAL_CALL,   /* It is that of the virtual table in USE.  */
  GX_FAULT_LATE_MEMBER,    /* USE adds a member to those that MAPPING has.  */
  GX_FAULT_NOT_PRESENT, /* USE, which is AT, asks for data that is absent.  */

  /* The access leaves the section of USE.  */
  GX_FAULT_BEFORE_SECTION,
  GX_FAULT_AFTER_SECTION,

  /* The read finds no value, or an old one.  */
  GX_FAULT_UNDEFINED,   /* MAPPING has allocated it, and nothing wrote it.  */
  GX_FAULT_STALE,       /* The other side has written it, at OTHER.  */
  GX_FAULT_OVERWRITTEN, /* USE has undone the host's write at OTHER.  */
  GX_FAULT_DISCARDED,   /* USE has dropped the device's write at OTHER.  */
  GX_FAULT_LOST_STORE, /* The store at OTHER went to the copy that USE made. */

  /* USE copies in each trip of the loop at OTHER, and need not.  */
  GX_FAULT_REPEATED
};

struct gx_data_fault
{
  enum gx_fault_kind kind;
  const char *name; /* Of the data, where it was last named; or null.  */

  /* The access or call.  If that is in a library, the user's call of it.  */
  const struct gx_data_site *at;
  const struct gx_data_site
      *region; /* The compute construct around AT, or null. */
  const struct gx_data_site *other;
  bool host_copy; /* AT reads the host's copy, in a region or not.  */

  /* The clause that has mapped the data, if it is known.  For GX_FAULT_STALE,
     USE is the last that could have copied it and did not; or null.  */
  const struct gx_data_use *mapping, *use;

  /* The variable that the data is, or else where it was allocated; or null. */
  const struct gx_host_variable *variable;
  const struct gx_data_site *allocation;

  const char *holder; /* The name of the data that has the pointer.  */
  const struct gx_expr *member; /* The one that is not mapped, or null.  */

  bool late_write;  /* The host has written the data since it was mapped.  */
  bool outer_names; /* All that USE names is declared outside the loop.  */
  bool present;     /* The data is mapped at AT.  */
  bool both_dirty;  /* Each side has changes that the other lacks.  */
  bool whole;       /* The write at OTHER covers all that is mapped.  */
  bool queued;      /* Asynchronous work has been started before.  */
  bool unproven;    /* A caller may have mapped a larger section.  */
  bool out_of_data; /* The access leaves the allocation too.  */
  unsigned copies;  /* For GX_FAULT_REPEATED: the directions, of all uses.  */

  /* How far an access leaves the section, in elements; the size of the
     allocation, in the same; or that of a repeated copy, in bytes.  Zero if it
     is not a constant.  */
  int64_t amount;
};

struct gx_mapping
{
  GX_VEC (struct gx_data_fault) faults;
  GX_VEC (struct gx_data_use *) transfers; /* The uses that copy.  */
};

/* Analyse UNIT.  The result is in its arena.  */
struct gx_mapping gx_follow_data (struct gx_host_unit *unit);

#endif
