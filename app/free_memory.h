/* How much more memory this process can have. */
#pragma once

/* In bytes: the least that the machine, the control groups and the resource limits leave. */
double free_memory(void);
