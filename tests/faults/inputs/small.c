/* A little of everything that a stored program holds. */
struct point {
    int x, y;
};
static const char name[] = "sum";
double weights[4] = {0.5, 1.5};

static int length(const struct point *p)
{
    return p->x > p->y ? p->x : p->y;
}

double sum(const struct point *points, int count)
{
    double total = name[0];
    for (int i = 0; i < 4; i++)
        weights[i] *= 2;
    while (count-- > 0)
        total += length(points + count) * weights[count & 3];
    return total;
}
