struct box { long size; };

long area(struct box *b, int level)
{
    return b->size - level;
}
