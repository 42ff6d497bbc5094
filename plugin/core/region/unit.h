/* The host's model of a whole translation unit, for the checks.

   A function is one region whose item 0 is the function, so its host code, its
   data directives and its compute constructs are items of one tree.

   The expressions of core/region.h say what the user wrote, within one
   function.  To follow data through pointers, descriptors and calls, each item
   also has an effect, which says the same in addresses and bytes:

       u[i + 1] = 0;      write 8 bytes at  load (&u) + (load (&i) + 1) * 8

   gimple/host/lift-effects.cc makes those.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_REGION_UNIT_H
#define GX_CORE_REGION_UNIT_H

#include "core/region.h"

enum gx_rvalue_kind
{
  GX_RVALUE_UNKNOWN, /* Computed from its operands, in some other way.  */
  GX_RVALUE_CONSTANT,
  GX_RVALUE_ADDRESS, /* Of VARIABLE.  */
  GX_RVALUE_LOAD,    /* VALUE bytes from the address in the operand.  */
  GX_RVALUE_ADD,
  GX_RVALUE_SUB,
  GX_RVALUE_MUL,
  GX_RVALUE_DIV,
  GX_RVALUE_MIN,
  GX_RVALUE_MAX,
  GX_RVALUE_EQ,
  GX_RVALUE_LT,
  GX_RVALUE_CHOICE /* The second operand if the first is not 0, or the third.
                    */
};

/* How an integer or an address is computed.  A null one is unknown.  */
struct gx_rvalue
{
  enum gx_rvalue_kind kind;
  bool pointer; /* What it loads is one.  */
  int64_t value;
  const struct gx_host_variable *variable;
  const struct gx_rvalue *operands[3];
};

/* How a compute construct treats a variable that is in no clause.  */
enum gx_category
{
  GX_CATEGORY_SCALAR,
  GX_CATEGORY_AGGREGATE,
  GX_CATEGORY_POINTER, /* Of C or C++.  */
  GX_CATEGORY_OTHER,   /* It is not modelled.  */
  GX_N_CATEGORIES
};

/* A variable.  There is one for each declaration in the unit.  */
struct gx_host_variable
{
  gx_id id;
  const char *name; /* The user's, or null if the compiler made it.  */
  enum gx_category category;

  const struct gx_host_function *function; /* Null if it is global.  */
  gx_id scope;                             /* The item that declares it.  */
  bool automatic;
  bool aggregate;   /* Its own storage is an array or a structure.  */
  int64_t size;     /* Of that, or 0 if it is not constant.  */
  bool on_device;   /* By "declare target" or "declare".  */
  bool foreign;     /* Code that is not here may have mapped it.  */
  bool overlaid;    /* It shares its storage, or is volatile.  */
  bool constant;    /* It is never copied back.  */
  bool descriptor;  /* It is, or refers to, that of a Fortran array.  */
  bool reference;   /* It holds the address of what its name stands for.  */
  bool constructed; /* A private copy gets its value from a constructor.  */
  bool array_parameter; /* It is declared as an array, but is a pointer.  */

  /* The address and size of what its name stands for in a data clause.  */
  const struct gx_rvalue *data, *bytes;

  const struct gx_rvalue *value; /* If it is a constant integer.  */

  /* In C, a section of all but the first dimension, as in "[0:8]".  */
  const char *rows;
};

enum gx_treatment
{
  GX_TREAT_MAP,    /* A data clause, or one of an update.  */
  GX_TREAT_ATTACH, /* The pointer at ADDRESS gets the device's address.  */
  GX_TREAT_PRIVATE,
  GX_TREAT_FIRSTPRIVATE,
  GX_TREAT_RESULT, /* Reduction, lastprivate or linear.  */
  GX_TREAT_SHARED,
  GX_TREAT_DEVICE_POINTER, /* It holds an address of the device's.  */
  GX_TREAT_OTHER           /* Anything may become of the data at ADDRESS.  */
};

/* What a data clause does.  */
enum
{
  GX_MAP_TO = 1 << 0,
  GX_MAP_FROM = 1 << 1,
  GX_MAP_TOFROM = GX_MAP_TO | GX_MAP_FROM,
  GX_MAP_ALWAYS = 1 << 2,
  GX_MAP_PRESENT = 1 << 3,
  GX_MAP_DELETE = 1 << 4 /* It ends the mapping, whatever its count.  */
};

/* One item of a clause's list.  */
struct gx_list_item
{
  enum gx_treatment sharing;
  unsigned map;

  /* The variable that it names, whole or by a section; or null.  */
  const struct gx_host_variable *variable;
  const char *name; /* As it is written, without a section; or null.  */
  bool section;
  bool generated; /* The front end has added it.  */
  bool member;    /* It is a part of a structure.  */
  const struct gx_rvalue *address, *bytes;

  /* The address and the size of all of that member, of which the item may be
     a section.  */
  const struct gx_rvalue *member_address, *member_bytes;
};

/* What a variable in no clause gets, by "default" or "defaultmap".  */
struct gx_default
{
  bool given;
  enum gx_treatment sharing;
  unsigned map;
};

struct gx_construct_effect
{
  GX_VEC (struct gx_list_item) list;
  struct gx_default defaults[GX_N_CATEGORIES];
  const struct gx_rvalue *device; /* Null if it has no such clause.  */
  bool asynchronous;
};

struct gx_call_effect
{
  /* Null unless the unit defines it; see gx_host_unit's LIFT.  */
  struct gx_host_function *callee;
  const char *name; /* Null if the call is indirect, or an asm.  */
  bool library;     /* It is a built-in, or declared by a system header.  */
  bool noreturn;
  bool is_virtual;
  GX_VEC (const struct gx_rvalue *) arguments;
  const struct gx_host_variable *result; /* Null unless it has one.  */
};

/* A store of VALUE, or a copy from SOURCE, OFFSET bytes into a structure or an
   array.  OFFSET is negative if it is not known.  */
struct gx_object_part
{
  int64_t offset, bytes;
  const struct gx_rvalue *value, *source;
};

/* What an item does.  Each kind of item uses some of these:

   an access     ADDRESS, unless it is null, and BYTES; a write also VALUE, or
                 SOURCE if it copies a structure, or the PARTS of a constructor
   an arm        VALUE, its condition; or IS_SWITCH
   a label       IS_SWITCH, if it is a case
   a loop        ADDRESS and BYTES of its index; VALUE, which is the first if
                 the loop sets that itself; BOUND and STEP
   a construct   CONSTRUCT, and VALUE for an "if" clause
   a call        CALL  */
struct gx_effect
{
  const struct gx_rvalue *address, *value, *source, *bound, *step;
  int64_t bytes;  /* Or 0 if that is not constant.  */
  bool has_value; /* What is accessed is an integer or a pointer.  */
  bool is_switch;
  GX_VEC (struct gx_object_part) parts;
  const struct gx_construct_effect *construct;
  const struct gx_call_effect *call;
};

struct gx_host_function
{
  gx_id id; /* In the unit.  */
  bool offloadable;
  bool has_directives;     /* A compute construct or a data directive.  */
  bool reaches_directives; /* It has some, or calls a function that does.  */
  bool called;             /* By another function of the unit.  */
  bool is_main, is_public, nested;
  bool library;   /* A system header defines it.  */
  bool container; /* It is a method of std::vector or the like.  */

  /* These are empty until it is lifted, as one is that is offloadable or
     has directives.  EFFECTS has one for each item of BODY.  */
  struct gx_host_region body;
  const struct gx_effect *effects;
  GX_VEC (const struct gx_host_variable *) parameters;
  const struct gx_host_variable *result;
};

struct gx_host_unit
{
  struct gx_arena arena;
  bool fortran;
  bool unified_memory; /* The device can use any address of the host's.  */
  bool beyond_model;   /* The items misstate some directive of a later GCC.  */
  GX_VEC (struct gx_host_function *) functions;
  gx_id n_variables;

  /* Lift FUNCTION, unless that has been done.  It may add functions and
     variables.  */
  void (*lift) (struct gx_host_unit *unit, struct gx_host_function *function);
};

/* Whether ITEM is the construct NAME, as in "omp target data".  */
bool gx_construct_p (const struct gx_item *item, const char *name);

/* Whether ITEM is a construct that runs on the device.  */
bool gx_compute_construct_p (const struct gx_item *item);

/* Whether ITEM is one of those, or a directive that maps or updates data.  */
bool gx_device_directive_p (const struct gx_item *item);

/* Whether the construct ITEM is OpenACC's.  */
static inline bool
gx_openacc_p (const struct gx_item *item)
{
  return item->name[0] == 'a';
}

#endif
