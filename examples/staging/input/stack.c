/* A stack machine whose code is text. The argument starts in register a. This is the factorial:
 *
 *     1 sb :L la zE lb la * sb la 1 - sa jL :E lb r
 *
 * 123     pushes a number            lX sX   load and store register X, from a to h
 * + - *   arithmetic                 :X      a label
 * < =     comparisons                jX zX   jump to it; z pops, and jumps on zero
 * d x p   duplicate, exchange, pop   . r     pop and print; pop and return
 */
#include <stdio.h>

struct machine {
    unsigned long stack[64];
    int top;
    unsigned long registers[8];
};

static void push(struct machine *m, unsigned long value)
{
    m->stack[m->top++] = value;
}

static unsigned long pop(struct machine *m)
{
    return m->stack[--m->top];
}

static int find_label(const char *code, char name)
{
    int at = 0;
    while (code[at] && !(code[at] == ':' && code[at + 1] == name))
        at++;
    return at;
}

unsigned long execute(const char *code, unsigned long argument)
{
    struct machine m = {.registers = {argument}};
    int pc = 0;
    for (;;) {
        char op = code[pc++];
        unsigned long left, right;
        switch (op) {
        case '\0': return 0;
        case 'r': return pop(&m);
        case '.': printf("%lu\n", pop(&m)); break;
        case 'l': push(&m, m.registers[code[pc++] - 'a']); break;
        case 's': m.registers[code[pc++] - 'a'] = pop(&m); break;
        case 'p': pop(&m); break;
        case 'd': push(&m, m.stack[m.top - 1]); break;
        case ':': pc++; break;
        case 'j': pc = find_label(code, code[pc]); break;
        case 'z': pc = pop(&m) == 0 ? find_label(code, code[pc]) : pc + 1; break;
        case 'x':
            right = pop(&m);
            left = pop(&m);
            push(&m, right);
            push(&m, left);
            break;
        case '+':
        case '-':
        case '*':
        case '<':
        case '=':
            right = pop(&m);
            left = pop(&m);
            push(&m, op == '+'   ? left + right
                     : op == '-' ? left - right
                     : op == '*' ? left * right
                     : op == '<' ? left < right
                                 : left == right);
            break;
        default:
            if (op >= '0' && op <= '9') {
                unsigned long number = op - '0';
                while (code[pc] >= '0' && code[pc] <= '9')
                    number = 10 * number + (code[pc++] - '0');
                push(&m, number);
            }
        }
    }
}
