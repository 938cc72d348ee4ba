/* A report's picture in terminal cells. */
#pragma once

#include "views/cells/canvas.h"

/* With height 0 the canvas is as tall as the picture needs. */
struct canvas *render_cells(const struct report *report, int width, int height, struct look look);

/* One line of text, however long, so that it can be searched for. */
void render_sentence(struct look look, enum role role, const char *label, const char *text, GString *out);

/* The picture, then the sentence and the notes. */
void render_page(const struct report *report, int width, int height, struct look look, GString *out);
