/* The model of a random offload program.

   A program has types, callees and kernels.  A kernel is a host function that
   sets up some data, offloads one construct, and returns a hash of all that
   the construct computed.  Each kernel is printed twice, with its directives
   and without, and the program fails if the two hashes differ.

   Three rules make a program right by construction:

   - A variable is given its whole value before it comes into scope.
   - A value is an integer from 0 to 127, whatever the type that holds it, so
     all arithmetic is exact.  Only hashes, counters and reductions grow, and
     no other expression reads those.
   - A scope says how each variable may be accessed.  On entry to a construct
     the variables outside become read-only, but for those that it gives a
     role, such as a reduction's.  So nothing races.

   Code is a tree of nodes.  A node has a spelling for each family of
   languages, in which an escape stands for:

     $0 to $9   an operand          $,  all operands, with commas between
     $v         its variable        $D  a declaration of that
     $t         its type            $e  the element of that, and $n the length
     $d         its number          $f  its function
     $b         itself as a block   $c  the directives of its construct
     $C         their ends          $!  the start of a line that is a directive
     $r         the operator of its variable's reduction
     $+, $=     the start of a line that only the kernel has, or only its twin
     z          is a zero that the compiler cannot know, in every function

   To add an expression, a statement, a construct or a role, add a row to the
   table in its file, and a function if no other row has such operands.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_PROGRAMS_MODEL_H
#define GX_PROGRAMS_MODEL_H

#include "../../core/random/dice.h"

#include <stddef.h>

enum
{
  VALUES = 128,
  MOST_FIELDS = 3,
  MOST_PARAMETERS = 4,
  MOST_DIRECTIVES = 4,
  MOST_PARTS = 8,
  MOST_TEAMS = 3,
  MOST_THREADS = 3,
  MOST_VISIBLE = 64,
  MOST_COMMON_TYPES = 12
};

/* What a program may use.  Each has only some of the hard features, as one of
   them can take the lanes from a loop, and so hide a fault in the others.  */
enum feature
{
  PLAIN_C = 1 << 0,
  CXX = 1 << 1,
  FORTRAN = 1 << 2,
  OPENMP = 1 << 3,
  OPENACC = 1 << 4,
  CLASSES = 1 << 5, /* Lambdas, constructors and destructors.  */
  LIBRARY = 1 << 6, /* C++'s arrays, and its simplest algorithms.  */
  LIBM = 1 << 7,
  ATOMICS = 1 << 8,
  CALLS = 1 << 9,
  RECURSION = 1 << 10,
  POINTERS = 1 << 11,
  VECTORS = 1 << 12,
  STRINGS = 1 << 13,
  VOLATILES = 1 << 14,
  LARGE_ARRAYS = 1 << 15,
  VARIABLE_LENGTHS = 1 << 16,
  ALGORITHMS = 1 << 17,     /* Those that call a function for an empty tag.  */
  THREAD_NUMBERS = 1 << 18, /* A function that tells the threads apart.  */
  BLOCKS = 1 << 19          /* Its kernels are those of teams.c.  */
};

enum shape
{
  SCALAR = 1 << 0,
  ARRAY = 1 << 1,   /* Of scalars.  */
  RECORDS = 1 << 2, /* An array of structures.  */
  STRUCTURE = 1 << 3,
  CLASS = 1 << 4, /* A structure with a constructor.  */
  VECTOR = 1 << 5,
  STRING = 1 << 6,
  ANY_SHAPE = (1 << 7) - 1
};

struct type
{
  enum shape shape;
  const char *c, *fortran; /* The names of a scalar.  */
  bool real;               /* It is, or its elements are, floating-point.  */
  bool library;            /* It is a std::array.  */
  int number;              /* For the name of any other.  */
  int length;              /* In elements or fields.  */
  int scalars;             /* How many it holds in all.  */
  const struct type *element, *fields[MOST_FIELDS];
  struct type *next;
};

enum storage
{
  AUTOMATIC,
  INITIALIZED, /* Declared with its value, where the language can.  */
  VOLATILE,
  CONSTANT,
  STATIC_CONSTANT,
  VARIABLE_LENGTH,
  POINTER,   /* Its type is that of what it points to.  */
  REFERENCE, /* Likewise, as a parameter.  */
  BY_VALUE,
  INDEX, /* Of a loop.  */
  HASH
};

enum access
{
  HIDDEN,
  READ,
  WRITE, /* And read.  */
  ATOMIC,
  REDUCE
};

struct spelling
{
  const char *c, *fortran;
};

struct reduction
{
  struct spelling name, update;
  bool integer;
};

struct variable
{
  int number;
  const struct type *type;
  enum storage storage;
  enum access access; /* What a pointer or a parameter allows.  */
  uint64_t objects;   /* A bit for each variable that this may stand for.  */
  bool target;        /* A pointer may point into it.  */
  const struct node *value; /* A constant's.  */
  const struct reduction *reduction;
  struct variable *next; /* In its block.  */
};

struct node
{
  struct spelling spelling;
  struct node **operands; /* Or a block's statements.  */
  int n_operands;
  int number;
  const struct type *type;
  struct variable *variable; /* For a place, the variable that it is in.  */
  struct variable *locals;   /* A block's.  */
  const struct function *function;
  const struct construct *construct;

  /* For reduce.c.  */
  int id;
  const struct variable *defines; /* It cannot go while this is needed.  */
  bool result;                    /* It can never go.  */
  struct node *simpler;           /* What can take its place.  */
};

/* The words of directives.  The first three are the levels of parallelism.  */
enum leaf
{
  GANG = 1 << 0,   /* Or "distribute".  */
  WORKER = 1 << 1, /* Or "for".  */
  LANE = 1 << 2,   /* "vector" or "simd".  */
  LEVELS = GANG | WORKER | LANE,
  OFFLOAD = 1 << 3, /* "target", or OpenACC's "parallel".  */
  TEAMS = 1 << 4,
  PARALLEL = 1 << 5,
  LOOP = 1 << 6, /* Any word that applies to a loop.  */
  CONCURRENT
      = 1 << 7 /* OpenMP's "loop", which names no level and takes all. */
};

enum clause
{
  PRIVATE,
  FIRSTPRIVATE,
  LASTPRIVATE,
  CONDITIONAL,
  LINEAR,
  REDUCTION,
  SHARED,
  DEFAULT,
  COPY_IN,
  COPY_OUT,
  COPY,
  COLLAPSE,
  SAFELEN,
  SIMDLEN,
  STATIC_SCHEDULE,
  DYNAMIC_SCHEDULE,
  DIST_SCHEDULE,
  N_GANGS,
  N_WORKERS,
  N_LANES,
  THREAD_LIMIT,
  IF_PARALLEL,
  NOWAIT
};

struct directive
{
  const char *words;
  unsigned leaves;
  bool guarded; /* It is under a test of the thread number that must hold.  */
  struct node *clauses; /* Its operands.  */
};

/* A variable that a construct treats in a way of its own.  */
struct part
{
  const struct role *role;
  struct variable *variable;
  int step;
};

/* Directives that are nested with nothing between them, and their body.  */
struct construct
{
  struct directive directives[MOST_DIRECTIVES];
  int n_directives;
  unsigned leaves; /* Those of all the directives.  */
  int n_loops, iterations;
  bool empty;             /* It runs none of those.  */
  bool deferred;          /* It is a task that must be waited for.  */
  int teams, threads;     /* The most that its clauses allow, or 0.  */
  struct node *iteration; /* Its number, from 0.  */
  struct part parts[MOST_PARTS];
  int n_parts;
  struct scope *outside; /* Valid while the body is being made.  */
};

enum inlining
{
  MAY_INLINE,
  ALWAYS_INLINE,
  NEVER_INLINE
};

struct function
{
  int number;
  bool kernel;
  const struct type *result;
  struct variable *parameters[MOST_PARAMETERS];
  int n_parameters;
  enum inlining inlining;
  bool recursive;
  unsigned levels; /* Those that its loops may use.  */
  int runs;        /* How often it may be called.  */
  struct node *body;
  struct function *next;
};

struct program
{
  uint64_t seed;
  struct dice dice;
  unsigned features;
  int privatized; /* The percentage of locals that are in private clauses.  */
  int fuel;       /* How many more statements the kernel may have.  */
  int names;      /* The last number that was given out.  */
  struct type *types;
  const struct type *common[MOST_COMMON_TYPES]; /* Those of most variables.  */
  int n_common;
  struct function *functions; /* Each comes before its callers.  */
};

struct binding
{
  struct variable *variable;
  enum access access;
};

/* The point at which code is being added.  */
struct scope
{
  struct program *program;
  struct dice *dice;
  struct node *block;
  struct construct *construct; /* The innermost in this function.  */
  struct variable *hash;       /* What has been computed so far.  */
  bool device, callee;
  unsigned levels; /* Those that are not yet in use.  */
  int runs;        /* How often this point may be reached.  */
  int depth;       /* Of statements, and for a moment of expressions.  */
  struct binding visible[MOST_VISIBLE];
  int n_visible, n_inherited;
};

/* One way to make a node.  MAKE gives the node its operands, and returns false
   if the scope has none that suit.  A language with no spelling lacks it.  */
struct form
{
  int weight;
  unsigned needs; /* Features.  */
  bool (*make) (struct scope *, struct node *);
  struct spelling spelling;
};

/* What is asked of a place: a variable, or an element or a field of one.  */
struct want
{
  enum access access;
  const struct type *type;
  unsigned shapes; /* Used if there is no type.  */
  bool whole;      /* It will be copied, or have its address taken.  */
  uint64_t apart;  /* The objects that it must not be in.  */
};

/* model.c  */
void *allocate (size_t size);
bool has (const struct program *p, unsigned features);
struct node *new_node (const char *c, const char *fortran);
struct node *add (struct node *node, struct node *operand);
struct node *pair (const char *c, const char *fortran, struct node *first,
                   struct node *second);
struct node *constant (int number);
void emit (struct scope *s, struct node *statement);
void emit_definition (struct scope *s, const struct variable *variable,
                      struct node *statement);
struct scope open_block (const struct scope *s);
void bind (struct scope *s, struct variable *variable, enum access access);
struct node *choose_form (struct scope *s, const struct form *forms, int count,
                          const struct node *start);

/* types.c  */
extern const struct type *const int_type;
const struct type *scalar_type (struct program *p);
const struct type *sum_type (struct program *p);
const struct type *array_type (struct program *p, const struct type *element,
                               int length);
const struct type *structure_type (struct program *p, const struct type *first,
                                   const struct type *second);
const struct type *common_type (const struct scope *s, unsigned shapes);
void choose_types (struct program *p);

/* places.c  */
struct node *whole (struct variable *variable);
struct node *element (struct node *array, struct node *index);
struct node *field (struct node *structure, int index);
struct node *any_part (struct scope *s, struct node *place, struct want want);
struct node *find_place (struct scope *s, struct want want);
struct node *need_place (struct scope *s, struct want want);

/* variables.c  */
struct variable *new_variable (struct program *p, const struct type *type,
                               enum storage storage);
struct variable *declare (struct scope *s, const struct type *type,
                          enum storage storage);
void initialize (struct scope *s, struct node *place);
struct variable *define (struct scope *s, const struct type *type);
struct variable *define_any (struct scope *s, const struct type *type);
void start_hash (struct scope *s, struct node *first);
void hash_value (struct scope *s, struct node *number);
void hash_place (struct scope *s, struct node *place);
struct node *close_block (struct scope *s);

/* expressions.c  */
struct node *value (struct scope *s);
struct node *number_or_unknown (struct scope *s, int number);
struct node *condition (struct scope *s);
struct node *subscript (struct scope *s, int length);
struct node *load (struct node *place);
struct node *assignment (struct node *place, struct node *source);

/* statements.c  */
struct node *counted_loop (struct variable *index, int count,
                           struct node *body);
void add_statements (struct scope *s, int count);
void add_update (struct scope *s, struct node *place, enum access access);

/* functions.c  */
bool make_call (struct scope *s, struct node *node);
bool make_indirect_call (struct scope *s, struct node *node);
void add_kernel (struct program *p);

/* constructs.c  */
bool make_construct (struct scope *s, struct node *node);

/* teams.c  */
void add_teams (struct scope *s);

/* directives.c  */
void add_directive_kernel (struct program *p);

/* clauses.c  */
void add_clause (struct construct *c, enum clause clause,
                 struct variable *variable, int number);
void add_tuning (struct construct *c);

/* roles.c  */
void choose_roles (struct construct *c, struct scope *inside);
void enter_roles (struct construct *c, struct scope *inside);
void leave_roles (struct construct *c, struct scope *inside);
void finish_roles (struct construct *c);

/* reduce.c  */
void cut (struct program *p, int id);
void list_cuts (const struct program *p);

#endif
