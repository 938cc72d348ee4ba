#include "app/frontends/terminfo.h"

#include <unistd.h>

#include <term.h>

/* With a place for the status, setupterm neither prints nor exits. */
static bool load(void)
{
    int status = 0;

    return cur_term != NULL || setupterm(NULL, STDOUT_FILENO, &status) == 0;
}

bool terminal_is_capable(void)
{
    return load() && tigetstr("cup") != NULL;
}

enum palette terminal_palette(void)
{
    int colours = load() ? tigetnum("colors") : 0;

    return colours >= 256 ? PALETTE_256 : colours >= 8 ? PALETTE_BASIC : PALETTE_NONE;
}
