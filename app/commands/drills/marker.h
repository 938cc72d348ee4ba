/* Marking the text of one sheet. */
#pragma once

#include "app/commands/drills/catalogue.h"
#include "app/commands/drills/marks.h"
#include "app/commands/drills/sheets.h"

struct marker {
    struct call *call;
    struct secret secret;
    const struct catalogue *catalogue;
    const GArray *roster; /* may be NULL */
    /* A sheet whose name is not in the roster is tried with each name that is, and each of these drills. It may
     * be NULL. */
    const GPtrArray *likely_drills;
};

/* Fills in the sheet, of which the caller has set the file. If the text is no sheet that can be marked,
 * `*fault` says why. Returns false only if a drill itself fails. */
bool marker_mark(const struct marker *marker, const char *text, struct marked *sheet, const char **fault);

/* The fault of a sheet that was made with another secret, name or drill. */
const char *fault_of_codes(void);

G_GNUC_PRINTF(3, 4) void marked_remark(struct report *report, struct marked *sheet, const char *format, ...);
