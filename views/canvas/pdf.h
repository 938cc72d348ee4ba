/* Writes a PDF whose pages are images. A browser does not hand out its fonts, so the text cannot stay text. */
#pragma once

#include "views/report/page.h"

struct pdf;

/* The pages' size is in points. `title` may be NULL. */
struct pdf *pdf_begin(int width, int height, const char *title);

/* A page that has a `bookmark` is listed in the outline. */
void pdf_add_page(struct pdf *pdf, struct image image, const char *bookmark);

/* Frees `pdf`, and returns the file's bytes. */
GBytes *pdf_end(struct pdf *pdf);
