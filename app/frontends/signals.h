/* Signals, turned into bytes on a pipe so that one poll can wait for them beside the keyboard. */
#pragma once

#include <stdbool.h>

/* Catches the 0-terminated `numbers`. SIGINT, SIGTERM and SIGHUP also interrupt long work. */
void signals_catch(const int *numbers);

/* Waits up to `milliseconds`, or for ever if negative. Returns a signal's number, or one of these. */
enum { WOKE_FOR_INPUT = 0, WOKE_FOR_TIMEOUT = -1 };
int signals_wait(int milliseconds);

/* The signal that asked the program to end, or 0. */
int signals_ending(void);
