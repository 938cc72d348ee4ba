/* A key is any run of bytes. It is borrowed: nothing keeps the pointer after a call returns. */
#pragma once

#include <stddef.h>

struct key {
    const char *bytes;
    size_t length;
};
