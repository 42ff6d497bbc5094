/* Models of the library functions and built-ins that all devices share.

   The first matching row counts.  A function with no row is treated
   conservatively: its result may vary on every axis, it may take a lock, and
   its arguments escape.  So only functions that do less are listed.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "target/target.h"

/* A name of the OpenMP or OpenACC API, and its Fortran twin.  */
#define API(symbol, ...)                                                      \
  { .name = symbol, __VA_ARGS__ }, { .name = symbol "_", __VA_ARGS__ }

#define SHARES_WORK(symbol, axes, description)                                \
  {                                                                           \
    .name = (symbol), .kind = GX_CALL_LIBRARY, .adds = (axes),                \
    .schedules = true, .what = (description), .code = GX_CODE_SHARES_WORK     \
  }

#define VARYING(symbol)                                                       \
  {                                                                           \
    .name = (symbol), .kind = GX_CALL_LIBRARY, .adds = GX_ALL_AXES            \
  }

#define LIBRARY(symbol)                                                       \
  {                                                                           \
    .name = (symbol), .kind = GX_CALL_LIBRARY                                 \
  }

enum
{
  THREADS = GX_GANG | GX_WORKER
};

const struct gx_call_model gx_runtime_calls[] = {
  /* OpenACC.  */
  { .name = ".GOACC_DIM_POS", .kind = GX_CALL_POSITION_ON, .schedules = true },
  { .name = "goacc_parlevel_id", .kind = GX_CALL_POSITION_ON },
  { .name = ".GOACC_DIM_SIZE", .kind = GX_CALL_PURE, .code = GX_CODE_SIZE },
  { .name = "goacc_parlevel_size", .kind = GX_CALL_PURE },
  LIBRARY ("acc_on_device*"),

  /* OpenMP.  The size of a team can differ between teams; the state of memory
     says when, so it is read like memory.  */
  API ("omp_get_thread_num", .kind = GX_CALL_POSITION, .adds = GX_WORKER,
       .schedules = true, .what = "the thread number"),
  API ("omp_get_team_num", .kind = GX_CALL_POSITION, .adds = GX_GANG,
       .schedules = true, .what = "the team number"),
  API ("omp_get_num_threads", .kind = GX_CALL_LIBRARY,
       .code = GX_CODE_TEAM_SIZE),
  API ("omp_get_max_threads", .kind = GX_CALL_LIBRARY),
  API ("omp_get_thread_limit", .kind = GX_CALL_LIBRARY),
  API ("omp_get_num_teams", .kind = GX_CALL_PURE),
  API ("omp_get_device_num", .kind = GX_CALL_PURE),
  API ("omp_is_initial_device", .kind = GX_CALL_PURE),
  VARYING ("omp_get_wtime*"),
  { .name = "omp_get_*", .kind = GX_CALL_LIBRARY, .adds = THREADS },
  { .name = "omp_in_*", .kind = GX_CALL_LIBRARY, .adds = THREADS },
  { .name = "GOMP_teams4",
    .kind = GX_CALL_LIBRARY,
    .adds = GX_GANG,
    .schedules = true,
    .what = "the teams construct",
    .code = GX_CODE_TEAMS },
  { .name = "GOMP_parallel", .kind = GX_CALL_SPAWN },
  { .name = "GOMP_parallel_loop_*", .kind = GX_CALL_SPAWN },
  { .name = "GOMP_parallel_sections", .kind = GX_CALL_SPAWN },
  { .name = "GOMP_single_start",
    .kind = GX_CALL_LIBRARY,
    .adds = THREADS,
    .schedules = true,
    .what = "the single construct" },

  /* A barrier orders memory for the whole team, so unlike a lock it does not
     make threads see different values.  */
  LIBRARY ("GOMP_barrier"),
  LIBRARY ("GOMP_loop_end"),
  LIBRARY ("GOMP_loop_end_nowait"),
  LIBRARY ("GOMP_sections_end"),
  LIBRARY ("GOMP_sections_end_nowait"),
  SHARES_WORK ("GOMP_loop_*", THREADS, "the loop schedule"),
  SHARES_WORK ("GOMP_sections*", THREADS, "the sections construct"),

  /* Atomics and fences.  */
  { .name = "__sync_synchronize", .kind = GX_CALL_LIBRARY, .acquires = true },
  { .name = "__atomic_thread_fence",
    .kind = GX_CALL_LIBRARY,
    .acquires = true },
  { .name = "__sync_*", .kind = GX_CALL_ATOMIC, .acquires = true },
  { .name = "__atomic_*", .kind = GX_CALL_ATOMIC, .acquires = true },
  { .name = ".ATOMIC_COMPARE_EXCHANGE",
    .kind = GX_CALL_ATOMIC,
    .acquires = true },

  /* The C library and libgfortran.  */
  { .name = "memcpy", .kind = GX_CALL_COPY_MEMORY },
  { .name = "memmove", .kind = GX_CALL_COPY_MEMORY },
  { .name = "memset", .kind = GX_CALL_SET_MEMORY },
  { .name = "alloca", .kind = GX_CALL_STORAGE },
  { .name = "alloca_with_align*", .kind = GX_CALL_STORAGE },
  { .name = "stack_save", .kind = GX_CALL_STORAGE },
  { .name = "stack_restore", .kind = GX_CALL_PURE },
  { .name = "prefetch", .kind = GX_CALL_PURE },
  { .name = "assume_aligned", .kind = GX_CALL_PURE },
  { .name = "_gfortran_pow_*", .kind = GX_CALL_PURE },
  LIBRARY ("memcmp"),
  LIBRARY ("memcmp_eq"),
  LIBRARY ("strcmp"),
  LIBRARY ("strlen"),
  VARYING ("frexp"),
  VARYING ("frexpf"),
  VARYING ("modf"),
  VARYING ("modff"),
  VARYING ("sincos"),
  VARYING ("sincosf"),
  VARYING ("malloc"),
  VARYING ("calloc"),
  VARYING ("realloc"),
  VARYING ("free"),
  VARYING ("printf"),
  VARYING ("putchar"),
  VARYING ("puts"),
  VARYING ("_gfortran_*"),
  { .name = NULL }
};

enum
{
  BARRIER = GX_SYNC_WORKERS | GX_SYNC_FENCE
};

const struct gx_sync_model gx_runtime_syncs[]
    = { { "GOMP_barrier", BARRIER },
        { "GOMP_loop_end", BARRIER },
        { "GOMP_sections_end", BARRIER },
        { NULL, 0 } };
