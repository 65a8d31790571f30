/* Repetition for the stress programs. TIMES_64(F, 1) expands to F(1000) F(1001) ... F(1333):
 * each use gets its own number, which serves as a constant and as part of a name. */
#pragma once

#define TIMES_4(F, n) F(n##0) F(n##1) F(n##2) F(n##3)
#define TIMES_16(F, n) TIMES_4(F, n##0) TIMES_4(F, n##1) TIMES_4(F, n##2) TIMES_4(F, n##3)
#define TIMES_64(F, n) TIMES_16(F, n##0) TIMES_16(F, n##1) TIMES_16(F, n##2) TIMES_16(F, n##3)
#define TIMES_256(F, n) TIMES_64(F, n##0) TIMES_64(F, n##1) TIMES_64(F, n##2) TIMES_64(F, n##3)

/* A macro cannot expand inside itself, so a repetition within a repetition uses these. */
#define INNER_4(F, n) F(n##0) F(n##1) F(n##2) F(n##3)
#define INNER_16(F, n) INNER_4(F, n##0) INNER_4(F, n##1) INNER_4(F, n##2) INNER_4(F, n##3)
#define INNER_64(F, n) INNER_16(F, n##0) INNER_16(F, n##1) INNER_16(F, n##2) INNER_16(F, n##3)
