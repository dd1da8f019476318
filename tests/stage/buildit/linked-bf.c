/* A BF interpreter whose program and tape are linked lists, taken from static pools. */
#include <stdio.h>
#include <string.h>

typedef struct step {
    char code;
    struct step *next, *partner;
} step;

struct cell {
    unsigned char value;
    struct cell *left, *right;
};

static step steps[1024];
static struct cell cells[4096];
static int steps_used, cells_used;

static struct cell *new_cell(struct cell *left, struct cell *right)
{
    struct cell *cell = &cells[cells_used++];
    *cell = (struct cell){.left = left, .right = right};
    return cell;
}

static step *parse(const char *text)
{
    step *open = NULL;
    for (; *text; text++) {
        if (!strchr("+-<>.[]", *text))
            continue;
        step *now = &steps[steps_used++];
        now->code = *text;
        if (now != steps)
            now[-1].next = now;
        if (*text == '[') {
            now->partner = open;
            open = now;
        } else if (*text == ']') {
            now->partner = open;
            open = open->partner;
            now->partner->partner = now;
        }
    }
    return steps_used ? steps : NULL;
}

int main(int argc, char **argv)
{
    struct cell *at = new_cell(NULL, NULL);
    const char *text = argc > 1 ? argv[1] : "<++++++++[>+++++++++<-]>.+.>++[>+++++<-]>.";
    for (step *now = parse(text); now; now = now->next) {
        switch (now->code) {
        case '+': at->value++; break;
        case '-': at->value--; break;
        case '>': at = at->right ? at->right : (at->right = new_cell(at, NULL)); break;
        case '<': at = at->left ? at->left : (at->left = new_cell(NULL, at)); break;
        case '.': printf("%c", at->value); break;
        default:
            if ((now->code == '[') == !at->value)
                now = now->partner;
        }
    }
    return 0;
}
