/* Writes images as the frames of a GIF that loops. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

struct gif;

struct gif *gif_begin(int width, int height);

/* There is one 0xRRGGBB for each pixel of the GIF. Only the rectangle that differs from the frame before is
 * stored. */
void gif_add_frame(struct gif *gif, const uint32_t *pixels, int milliseconds);

/* Frees `gif`. Returns the file's bytes, or NULL with the reason in `*failure`. */
GBytes *gif_end(struct gif *gif, const char **failure);
