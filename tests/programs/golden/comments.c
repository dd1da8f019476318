/*
 * The head of the file.
 */

// What it holds.
#define LIMIT 10 /* not the program's */
#define NOTHING
#define PAIR(a, b) ((a) + (b))

#if 0
/* Skipped, and it's no comment of the program. */
int skipped;
#else
/* Taken. */
int taken; /* beside */
           /* and under it */
#endif


const char *address = "http://example.org/*"; // after a string
/* A postscript. */

struct point { /* opens */
	/* The first
	 * field. */
	int x, y; /* both */

	int z; /* one */
	/* ends */
};

enum colour {
    RED, /* warm */
    /* cold */
    BLUE = 2 /* last */
};

int grid[][2] = { /* rows */
    {1, 2}, /* first */
    {3, /* three */ 4},

    5, 6, 7, 8 /* elided */
    /* no more */
};

struct point origin = {.x = 0, /* left */ .y = 0 /* top */};

int declared(int a /* in a prototype */);

int sum(int a, /* first */
        /* before */ int b) /* second */
{ /* opens */
    int total = PAIR(a, /* in a macro */
                     b);

    if (a) { /* then */
        total++;
    }
    /* before else if */
    else if (b /* in a condition */)  /* unbraced */
        total--;
    /* before else */
    else
    {
        /* empty */
    } /* ends the chain */

    switch (a) {
    case 0: /* zero */
        total++;
        /* fall through */
    case 1:
        total = b + /* inside */ LIMIT; /* beside
                                           on two lines */
        break;
    case 2: { /* a block */
        NOTHING; /* idle */

        NOTHING;
        total = total & 1 << b && a;

        NOTHING;
    }
    }

    /* before a pragma */
#pragma GCC unroll 2
    while (b--) /* head */
    {
        total *= 2;
    }
    return total; // spliced \
    onward

    /* at the end */
}

int old(a, b)
    int a; /* old a */
    /* old b */
    int b;
{
    if (a) {
        {
            { b++; };
        }
    }
    return a + b;
}

/* The tail. */
