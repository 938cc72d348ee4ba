#include "app/assets.h"

#include "assets/assets.h"

char **asset_lines(const char *folder, const char *name)
{
    g_autofree char *path = g_strdup_printf("/hashscope/%s/%s.txt", folder, name);
    g_autoptr(GBytes) text = g_resource_lookup_data(assets_get_resource(), path, 0, NULL);

    return g_strsplit(g_bytes_get_data(text, NULL), "\n", -1);
}
