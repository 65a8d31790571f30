/* Pointers and self-referring structs. */
#include <stddef.h>

typedef struct Node {
    int value;
    struct Node *next;
} Node;

static Node *reverse(Node *list)
{
    Node *reversed = NULL;
    while (list) {
        Node *next = list->next;
        list->next = reversed;
        reversed = list;
        list = next;
    }
    return reversed;
}

int main(void)
{
    Node third = { 3, NULL }, second = { 2, &third }, first = { 1, &second };
    return reverse(&first)->next->next->value == 1 ? 0 : 1;
}
