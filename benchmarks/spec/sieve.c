/* Arrays and nested loops. */
#include <stdbool.h>

enum { LIMIT = 1000 };

int main(void)
{
    bool composite[LIMIT] = { false };
    int primes = 0;
    for (int n = 2; n < LIMIT; n++) {
        if (composite[n])
            continue;
        primes++;
        for (int multiple = n * n; multiple < LIMIT; multiple += n)
            composite[multiple] = true;
    }
    return primes == 168 ? 0 : 1;
}
