/* Fatal errors of the simulator.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef SIM_STOP_H
#define SIM_STOP_H

#include <stdarg.h>

/* The exit status of a program that the simulator has stopped.  */
#define SIM_STOP_STATUS 70

#define SIM_PRINTF(n) __attribute__ ((format (printf, (n), (n) + 1)))

/* What each message starts with.  Each device defines it.  */
extern const char sim_simulator_name[];

/* Print the message and end the process.  */
_Noreturn void sim_stop (const char *format, ...) SIM_PRINTF (1);

/* The same in two steps, for messages of several lines.  */
void sim_say (const char *format, va_list arguments);
_Noreturn void sim_quit (void);

#endif
