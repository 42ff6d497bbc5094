/* What the parts of the HTML report share.

     page.c      the frame, the table of kernels, the findings, the call chains
     listing.c   the source, with what is known of each line
     page.css    the style sheet, which the build embeds
     page.js     the script, likewise

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_REPORT_HTML_PAGE_H
#define GX_REPORT_HTML_PAGE_H

#include "report/report.h"
#include "results/regions.h"

struct gx_page
{
  FILE *out;
  struct gx_arena *arena;
  const struct gx_results *results;
  struct gx_regions regions;
  struct gx_sources sources;
};

/* Write TEXT as character data.  Nothing from the program is written
   otherwise, and none of it goes into an attribute.  */
void gx_html_text (struct gx_page *page, const char *text);

/* Write the id of the listing's row for LINE of FILE.  */
void gx_html_line_id (struct gx_page *page, const char *file, int line);

/* Write the first record of GROUP, with links to the others.  */
void gx_html_group (struct gx_page *page, gx_record_list group);

void gx_html_listings (struct gx_page *page);

#endif
