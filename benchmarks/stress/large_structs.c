/* A struct of 4,096 anonymous members, and tables of it whose initializers name their fields. The
 * time goes to the parser, which searches the members in turn for each name. */
#include "repeat.h"

#include <stdio.h>

#define MEMBER(n)                                                                                  \
    struct {                                                                                       \
        short field_##n;                                                                           \
    };
#define MEMBERS(n) INNER_64(MEMBER, n)

struct record {
    TIMES_64(MEMBERS, 1)
};

/* These are the last fields, which take the longest to find. */
#define SET(n) .field_##n = 1,
#define RECORD(n) { INNER_64(SET, 1333) },
static struct record records[] = { TIMES_16(RECORD, 1) TIMES_16(RECORD, 2) TIMES_16(RECORD, 3) };

enum { RECORDS = sizeof records / sizeof *records };

int main(void)
{
    for (unsigned round = 1; round < 100000; round++) {
        struct record *next = &records[round % RECORDS];
        *next = records[(round - 1) % RECORDS];
        next->field_1333333 ^= (short)(round % 1000);
    }
    printf("%d\n", records[0].field_1333333);
    return 0;
}
