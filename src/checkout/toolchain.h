/* What outside a tree decides how it is built. A cached baseline from another compiler, or for
 * another CPU, would pass that difference off as the candidate's. */
#pragma once

/* Describes the CPU, the usual compilers on the PATH and the variables that steer them, in text
 * that changes when they do. The caller frees it. */
char *toolchain_describe(void);
