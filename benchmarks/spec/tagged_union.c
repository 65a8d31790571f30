/* Unions, enumerations and designated initialisers. */
typedef struct {
    enum { SQUARE, RECTANGLE } kind;
    union {
        int side;
        struct {
            int width, height;
        };
    };
} Shape;

static int area(Shape shape)
{
    return shape.kind == SQUARE ? shape.side * shape.side : shape.width * shape.height;
}

int main(void)
{
    Shape square = { .kind = SQUARE, .side = 3 };
    Shape rectangle = { .kind = RECTANGLE, .width = 2, .height = 5 };
    return area(square) + area(rectangle) == 19 ? 0 : 1;
}
