/* How a pass of either compiler makes remarks and findings.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_COMMON_REMARKS_H
#define GX_GIMPLE_COMMON_REMARKS_H

#include "gimple/common/compat.h"

struct gx_place;
struct gx_record;
struct gx_records;

/* Record that the transformation PASS was DONE at WHERE in the function
   FNDECL, or else was declined.  PASS is the option that turns it off, and an
   unknown WHERE stands for FNDECL's own location.  FORMAT, which is printf's,
   gives a clause with no capital and no full stop that can be read alone:

     split the vector v into 4 parts
     left the vector v whole: an access is volatile

   No current function or pass is needed.  */
void gx_remark (tree fndecl, location_t where, const char *pass, bool done,
                const char *format, ...) ATTRIBUTE_PRINTF_5;

/* Whether a remark made now would reach anyone.  A pass need only ask if the
   arguments of one are costly to compute.  */
bool gx_remarks_wanted_p ();

/* In a host compiler: record FINDING at WHERE in the function FNDECL, and give
   its warning or error.  */
void gx_host_finding (tree fndecl, location_t where, gx_record finding);

/* Return a location for PLACE.  One that came from an object has none yet.  */
location_t gx_location_for_place (const gx_place &place);

/* Give the warning or error that the level of FINDING calls for, if any.  */
void gx_diagnose_finding (const gx_record &finding);

/* In a host compiler, attach the records to the object.  In an offload
   compiler, add those of all objects to its own.  */
void gx_store_records ();
void gx_load_records ();

/* Return the records of this compilation or link so far.  */
const gx_records *gx_unit_records ();

#endif
