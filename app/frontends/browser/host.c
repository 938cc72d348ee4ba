/* Each of these functions passes its arguments to the method of the same name on the page's host object. */
#include "app/frontends/browser/host.h"

#include "views/canvas/host.h"

#include <emscripten.h>

/* clang-format off */
#define CALL(type, name, ...) EM_JS(type, host_##name, (__VA_ARGS__), { return Module.host.name(...arguments); })
#define AWAIT(type, name, ...) EM_ASYNC_JS(type, await_##name, (__VA_ARGS__), { return Module.host.name(...arguments); })

CALL(void, tell, const char *json)
AWAIT(bool, yield, void)

CALL(bool, begin, bool is_on_screen, int width, int height)
CALL(void, save, void)
CALL(void, restore, void)
CALL(void, set_transform, double xx, double yx, double xy, double yy, double x, double y)
CALL(void, begin_path, void)
CALL(void, move_to, double x, double y)
CALL(void, line_to, double x, double y)
CALL(void, curve_to, double x1, double y1, double x2, double y2, double x, double y)
CALL(void, arc, double x, double y, double radius, double from, double to)
CALL(void, rect, double x, double y, double width, double height)
CALL(void, close_path, void)
CALL(void, fill, void)
CALL(void, stroke, double width)
CALL(void, clip, void)
CALL(void, set_colour, uint32_t colour, double opacity)
CALL(void, fill_background, void)
CALL(void, fill_gradient, const uint32_t *colours, size_t count, double left, double right)
CALL(void, fill_image, const uint32_t *pixels, size_t columns, size_t rows, bool is_smooth, double x, double y,
     double width, double height)
CALL(double, measure_text, const char *text, double size, int style)
CALL(void, fill_text, const char *text, double size, int style, double x, double baseline)
CALL(void, read_pixels, uint32_t *pixels)
CALL(char *, encode_png, const uint32_t *pixels, size_t columns, size_t rows)
AWAIT(bool, load_image, const char *path, int *size)
/* clang-format on */

/* A function that waits can be called only from the file that declares it. */

bool host_yield(void)
{
    return await_yield();
}

bool host_load_image(const char *path, int size[2])
{
    return await_load_image(path, size);
}
