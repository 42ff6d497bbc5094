/* Include GCC's headers, in the order that they need, and hold every test of
   GCC's version.

   Include this first.  GCC's system.h forbids some names of the C library
   from then on, so ask for a C++ header with an INCLUDE_ macro below, and add
   a C header above gcc-plugin.h.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_COMMON_COMPAT_H
#define GX_GIMPLE_COMMON_COMPAT_H

#include <dlfcn.h>

#define INCLUDE_ALGORITHM
#define INCLUDE_MEMORY
#include <gcc-plugin.h>

#include <bversion.h>
#if BUILDING_GCC_MAJOR < 12
#error "gpuxform needs GCC 12 or later"
#endif

/* Trees and statements.  */
#include <target.h>
#include <tree.h>
#include <tree-iterator.h>
#include <memmodel.h>
#include <function.h>
#include <stringpool.h>
#include <attribs.h>
#include <fold-const.h>
#include <stor-layout.h>
#include <internal-fn.h>
#include <gimple.h>
#include <gimple-iterator.h>
#include <gimple-fold.h>
#include <gimplify.h>
#include <tree-inline.h>
#include <gimplify-me.h>
#include <gimple-walk.h>
#include <calls.h>
#include <builtins.h>

/* SSA form, the flow graph and the call graph.  */
#include <ssa.h>
#include <tree-cfg.h>
#include <tree-cfgcleanup.h>
#include <tree-dfa.h>
#include <tree-eh.h>
#include <tree-ssa.h>
#include <tree-into-ssa.h>
#include <cfganal.h>
#include <cfgloop.h>
#include <cfgloopmanip.h>
#include <tree-hash-traits.h>
#include <value-query.h>
#include <cgraph.h>
#include <ipa-utils.h>
#include <lto-streamer.h>

/* RTL.  */
#include <rtl.h>
#include <df.h>
#include <emit-rtl.h>
#include <rtl-iter.h>
#include <cfgrtl.h>
#include <explow.h>
#include <insn-config.h>
#include <recog.h>
#include <tm_p.h>

/* The pass manager, the command line and the preprocessor.  */
#include <context.h>
#include <tree-pass.h>
#include <langhooks.h>
#include <opts.h>
#include <toplev.h>
#include <output.h>
#include <cpplib.h>

/* Messages and dumps.  */
#include <diagnostic.h>
#if BUILDING_GCC_MAJOR >= 16
#include <diagnostics/file-cache.h>
#endif
#include <tree-pretty-print.h>
#include <gimple-pretty-print.h>

/* OpenMP and OpenACC.  */
#include <gomp-constants.h>
#include <omp-general.h>
#include <omp-low.h>
#include <omp-offload.h>

constexpr unsigned gx_gcc_major = BUILDING_GCC_MAJOR;

/* GCC exports libiberty's demangler, but does not install its header.  */
extern "C" char *cplus_demangle_v3 (const char *mangled, int options);
constexpr int gx_demangle_parameters = 1;

/* The option -msoft-stack-reserve-local, or null if the target has none.  */
inline int *
gx_lane_reserve ()
{
#ifdef nvptx_softstack_size
  return &nvptx_softstack_size;
#else
  return NULL;
#endif
}

/* The bits of target_flags that make a warp of each OpenMP thread, and give it
   a stack in global memory; zero if the target has none.  */
#ifdef MASK_SOFT_STACK
constexpr int gx_warp_thread_flags = MASK_SOFT_STACK | MASK_UNIFORM_SIMT;
#else
constexpr int gx_warp_thread_flags = 0;
#endif

/* A reference to the variable NAME in nvptx's local memory.  The back end
   keeps its enumeration of data areas to itself.  */
inline rtx
gx_local_symbol (const char *name)
{
  const int local_area = 3;
  rtx symbol = gen_rtx_SYMBOL_REF (Pmode, name);
  SYMBOL_REF_FLAGS (symbol)
      = SYMBOL_FLAG_LOCAL | local_area << SYMBOL_FLAG_MACH_DEP_SHIFT;
  return symbol;
}

/* Whether a device whose vectors have an element for each lane also has modes
   for shorter ones, which lie in the first lanes.  */
constexpr bool gx_short_lane_vectors_p = BUILDING_GCC_MAJOR >= 13;

/* Whether each of amdgcn's kernels declares its own stack.  From GCC 13 on,
   libgomp has one size for the whole program.  */
constexpr bool gx_kernels_size_stacks_p = BUILDING_GCC_MAJOR < 13;

/* The bytes of a wavefront's stack on amdgcn, unless GCN_STACK_SIZE is set at
   run time; 0 for other targets.  */
inline int
gx_wavefront_stack_bytes ()
{
#ifdef stack_size_opt
  return stack_size_opt > 0 ? stack_size_opt : 32 << 10;
#else
  return 0;
#endif
}

/* Whether gfortran attaches the sections of members in OpenMP, as it always
   has in OpenACC.  */
constexpr bool gx_gfortran_attaches_p = BUILDING_GCC_MAJOR >= 14;

/* Whether in C and C++ a section behind a member always maps that member, and
   so counts a reference to its structure, in OpenACC if OPENACC_P and else in
   OpenMP.  */
constexpr bool
gx_sections_count_p (bool openacc_p)
{
  return BUILDING_GCC_MAJOR >= (openacc_p ? 13 : 14);
}

/* Whether OpenMP maps the allocatable components of a Fortran structure with
   it.  */
constexpr bool gx_gfortran_maps_deeply_p = BUILDING_GCC_MAJOR >= 15;

/* Whether amdgcn claims, and cannot expand, the minimum and the maximum of
   short vectors of 64-bit integers.  */
constexpr bool gx_broken_wide_extrema_p = BUILDING_GCC_MAJOR == 13;

/* Whether the map CLAUSE is for the descriptor of the array before it.  */
inline bool
gx_descriptor_clause_p (tree clause)
{
#if BUILDING_GCC_MAJOR >= 14
  if (OMP_CLAUSE_MAP_KIND (clause) == GOMP_MAP_RELEASE
      || OMP_CLAUSE_MAP_KIND (clause) == GOMP_MAP_DELETE)
    return OMP_CLAUSE_RELEASE_DESCRIPTOR (clause);
#endif
  return OMP_CLAUSE_MAP_KIND (clause) == GOMP_MAP_TO_PSET;
}

/* Whether a map of KIND is followed by those of its members.  */
inline bool
gx_structure_map_p (gomp_map_kind kind)
{
#if BUILDING_GCC_MAJOR >= 14
  if (kind == GOMP_MAP_STRUCT_UNORD)
    return true;
#endif
  return kind == GOMP_MAP_STRUCT;
}

/* Whether T is a directive or a clause of a later GCC that the host's model
   has no words for.  */
inline bool
gx_beyond_model_p ([[maybe_unused]] tree t)
{
#if BUILDING_GCC_MAJOR >= 14
  omp_clause_code clause
      = TREE_CODE (t) == OMP_CLAUSE ? OMP_CLAUSE_CODE (t) : OMP_CLAUSE_ERROR;
  if (clause == OMP_CLAUSE_SELF
      || (clause == OMP_CLAUSE_MAP
          && IN_RANGE (OMP_CLAUSE_MAP_KIND (t), GOMP_MAP_PRESENT_ALLOC,
                       GOMP_MAP_PRESENT_TOFROM))
      || (clause == OMP_CLAUSE_DEFAULTMAP
          && (OMP_CLAUSE_DEFAULTMAP_BEHAVIOR (t)
                  == OMP_CLAUSE_DEFAULTMAP_PRESENT
              || OMP_CLAUSE_DEFAULTMAP_CATEGORY (t)
                     == OMP_CLAUSE_DEFAULTMAP_CATEGORY_ALL)))
    return true;
#endif
#if BUILDING_GCC_MAJOR >= 15
  for (tree_code code :
       { OMP_TILE, OMP_UNROLL, OMP_METADIRECTIVE, OMP_DISPATCH, OMP_INTEROP })
    if (TREE_CODE (t) == code)
      return true;
#endif
#if BUILDING_GCC_MAJOR >= 16
  if (TREE_CODE (t) == OMP_DECLARE_MAPPER
      || clause == OMP_CLAUSE__MAPPER_BINDING_
      || (clause != OMP_CLAUSE_ERROR && OMP_CLAUSE_HAS_ITERATORS (t)))
    return true;
#endif
  return false;
}

/* The bits of omp_requires_mask with which the device sees the host's data. */
#if BUILDING_GCC_MAJOR >= 15
constexpr int gx_requires_one_memory
    = OMP_REQUIRES_UNIFIED_SHARED_MEMORY | OMP_REQUIRES_SELF_MAPS;
#else
constexpr int gx_requires_one_memory = OMP_REQUIRES_UNIFIED_SHARED_MEMORY;
#endif

/* The kind of clobber that ends the life of a variable's storage.  */
#if BUILDING_GCC_MAJOR >= 14
constexpr clobber_kind gx_end_of_storage = CLOBBER_STORAGE_END;
#else
constexpr clobber_kind gx_end_of_storage = CLOBBER_EOL;
#endif

/* Return LINE of FILE from GCC's cache, which may keep the pointer FILE.  */
inline auto
gx_cached_source_line (const char *file, int line)
{
#if BUILDING_GCC_MAJOR >= 14
  return global_dc->get_file_cache ().get_source_line (file, line);
#else
  return location_get_source_line (file, line);
#endif
}

/* Whether the code is for an AMD device from gfx10 on.  */
inline bool
gx_rdna_p ()
{
#ifdef TARGET_RDNA2_PLUS
  return TARGET_RDNA2_PLUS;
#else
  return false;
#endif
}

/* Whether the PTX version is from before lanes could part and had to meet.  */
inline bool
gx_lanes_in_step_p ()
{
#ifdef TARGET_PTX_6_0
  return !TARGET_PTX_6_0;
#else
  return false;
#endif
}

#endif
