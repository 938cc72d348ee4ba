/* WebAssembly has neither readline nor curses, so under Node.js every run is a batch. */
#include "app/frontends/batch/batch.h"
#include "app/frontends/fullscreen/loop.h"
#include "app/frontends/prompt/prompt.h"
#include "app/frontends/terminal/terminfo.h"

#include <poll.h>

/* Node.js cannot wait on a descriptor, so the read that follows does the waiting. */
int poll(struct pollfd *watched, nfds_t count, int milliseconds)
{
    (void)count;
    (void)milliseconds;
    watched[0].revents = POLLIN;
    return 1;
}

int run_prompt(struct session *session, const struct options *options)
{
    return run_batch(session, options, NULL);
}

int run_fullscreen(struct session *session, const struct options *options)
{
    return run_batch(session, options, NULL);
}

enum palette terminal_palette(void)
{
    return PALETTE_NONE;
}
