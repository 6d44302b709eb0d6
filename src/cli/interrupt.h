/* Ctrl-C and SIGTERM. The first asks the work to stop, so that it can clean up; a second ends the program at once. */
#pragma once

#include <stdbool.h>

void interrupt_catch(void);
bool interrupt_requested(void);
/* If a signal came, dies of it, so that a shell's loop or a supervisor sees what happened. */
void interrupt_pass_on(void);
