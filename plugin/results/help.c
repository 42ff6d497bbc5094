/* The help texts of the checks.  Code review shows them beside a finding.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/help.h"

#include <string.h>

static const char *const texts[][2] = {
  { "private-race",
    "GCC has left a variable that is private to an iteration in storage that "
    "the lanes of a warp share, so they overwrite each other's values. Name "
    "it "
    "in a private clause, or let the plugin repair it." },
  { "lost-private",
    "When an OpenACC loop starts, GCC copies the first lane's private data to "
    "all lanes, and what the others wrote in an earlier loop is lost. Make "
    "the "
    "variable gang-private, or let the plugin repair it." },
  { "shared-race",
    "The variable belongs to the whole gang, so its value depends on which "
    "thread stores last. Make it private to the loop, reduce into it, or "
    "update "
    "it atomically." },
  { "divergent-barrier",
    "A barrier waits for all threads of a team. If some do not reach it, the "
    "kernel can hang or give wrong results. Move it out of the branch, or "
    "give "
    "all threads the same trip count." },
  { "idle-lanes",
    "A GPU runs the lanes of a warp together, and needs many gangs or teams "
    "to "
    "fill it. Those without work are wasted. Partition a loop with enough "
    "iterations across them." },
  { "uncoalesced-access",
    "Memory serves a warp in sectors, and consecutive elements take the "
    "fewest. "
    "Let the lanes run along the contiguous index of the array, or change its "
    "layout." },
  { "bank-conflict",
    "Shared memory serves one word from each bank at a time, so such accesses "
    "take turns. Pad each row of the array by one element." },
  { "divergent-branch",
    "When the lanes of a warp disagree, it runs both sides of a branch, and a "
    "loop until its last lane leaves. Where the data can be reordered, make "
    "neighbouring iterations agree." },
  { "register-pressure",
    "The more registers a thread needs, the fewer warps are resident to hide "
    "the latency of memory. Keep fewer values live at the peak that the "
    "finding "
    "names." },
  { "local-memory", "Registers cannot be indexed or pointed to, so such a "
                    "variable is kept off "
                    "the chip. Unroll the loops over it, inline what takes "
                    "its address, or make "
                    "a table constant." },
  { "resource-loop",
    "Lanes that use different arrays make scattered requests, and those that "
    "call different functions take turns. Keep the data in one array, or make "
    "a loop for each callee." },
  { "lost-result", "A scalar that no data clause names is firstprivate, so "
                   "the region changes "
                   "a copy. Map it back to the host, or reduce into it." },
  { "unmapped-data",
    "The device has its own memory, and faults on an address of the host's. "
    "Name the data that the pointer points to in a data clause." },
  { "short-section",
    "Only the section in the data clause exists on the device, and an access "
    "outside it reaches other data. Map all that the region uses." },
  { "transfer-direction",
    "Data that is not copied in starts undefined on the device, and results "
    "that are not copied out never reach the host. Choose the data clause "
    "that "
    "copies in the right direction." },
  { "repeated-transfer",
    "A copy between host and device often takes longer than the kernel. Put a "
    "data region around the host's loop, so that the data stays on the "
    "device." },
  { "data-race",
    "The result depends on the order in which threads run. Use a reduction, a "
    "private clause, an atomic update or a wait, or run the loop in order." },
  { "redundant-work",
    "Without a worksharing directive, every team, gang or thread runs all "
    "iterations of a loop. Add the directive that shares them out." },
  { "stack-overflow",
    "A device's stack is small and does not grow, and an overflow is not "
    "detected. Move large arrays off the stack, and bound recursion." },
  { "too-few-threads",
    "A clause such as thread_limit is only an upper bound. Ask the run-time "
    "library how many threads there are, or use a worksharing loop." },
  { "no-device-code",
    "Without device code the regions run on the host, with no message. Build "
    "with the flags and the linker that keep it." },
};

const char *
gx_check_help (enum gx_check check)
{
  for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
    if (strcmp (texts[i][0], gx_checks[check].name) == 0)
      return texts[i][1];
  return NULL;
}
