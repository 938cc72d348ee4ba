/* cmocka, with the headers that it needs before it, and a comparison in double precision. */
#pragma once

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define TEST(name) static void name(__attribute__((unused)) void **unused)

#define assert_near(actual, expected, tolerance)                                                               \
    do {                                                                                                       \
        if (!(fabs((actual) - (expected)) <= (tolerance)))                                                     \
            fail_msg("%s is %.12g, not %.12g", #actual, (double)(actual), (double)(expected));                 \
    } while (0)
