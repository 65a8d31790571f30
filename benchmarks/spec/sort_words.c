/* The standard library's headers, and a callback. */
#include <stdlib.h>
#include <string.h>

static int by_text(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

int main(void)
{
    const char *words[] = { "parse", "check", "lower", "emit", "link" };
    qsort((void *)words, sizeof words / sizeof *words, sizeof *words, by_text);
    return strcmp(words[0], "check") == 0 ? 0 : 1;
}
