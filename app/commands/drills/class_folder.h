/* A folder with one Markdown file for each student. */
#pragma once

#include "app/commands/session/call.h"

struct class_folder {
    struct call *call;
    const char *param;      /* that names the folder */
    GHashTable *file_names; /* those that are taken, in folded case */
};

/* It makes the folder. It must be closed even if it fails. */
bool class_folder_open(struct class_folder *folder, struct call *call, const char *param);
void class_folder_close(struct class_folder *folder);

typedef struct class_folder ClassFolder;
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ClassFolder, class_folder_close)

/* Returns the file's name, which lives as long as the call's report, or NULL on error. */
const char *class_folder_write(struct class_folder *folder, const char *student, const char *text);

/* Whether the path is the folder, or lies below it. */
bool path_is_within(const char *path, const char *folder);
