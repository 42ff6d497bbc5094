/* The pieces that JSON is written from.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_REPORT_JSON_SYNTAX_H
#define GX_REPORT_JSON_SYNTAX_H

#include "core/ir.h"

#include <stdio.h>

/* Write the first SIZE bytes of the string TEXT as a JSON string.  */
void gx_json_text (FILE *out, const char *text, size_t size);

/* Likewise for all of TEXT.  A null TEXT gives null.  */
void gx_json_string (FILE *out, const char *text);

/* A member that is not the first of its object.  */
void gx_json_member (FILE *out, const char *key, const char *text);
void gx_json_integer (FILE *out, const char *key, int64_t value);
void gx_json_truth (FILE *out, const char *key, bool value);

/* Open an array of records, which is a member of a function's object.  */
void gx_json_begin_records (FILE *out, const char *key);

/* The first members of a record; and those after the opening of record number
   INDEX in an array.  */
void gx_json_place (FILE *out, const struct gx_place *place);
void gx_json_begin_record (FILE *out, gx_id index,
                           const struct gx_place *place);

#endif
