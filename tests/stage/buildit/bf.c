/* A plain BF interpreter. It finds one bracket's partner itself, and the other's by a call. */
#include <stdio.h>

static int opening(const char *program, int pc)
{
    for (int depth = 1; depth > 0;) {
        pc--;
        depth += (program[pc] == ']') - (program[pc] == '[');
    }
    return pc;
}

long run(const char *program)
{
    unsigned char tape[3000] = {0};
    int at = 0;
    long steps = 0;
    for (int pc = 0; program[pc]; pc++) {
        steps++;
        switch (program[pc]) {
        case '>': at++; break;
        case '<': at--; break;
        case '+': tape[at]++; break;
        case '-': tape[at]--; break;
        case '.': putchar(tape[at]); break;
        case ',': tape[at] = getchar(); break;
        case '[':
            if (tape[at] == 0) {
                int depth = 1;
                while (depth > 0) {
                    char c = program[++pc];
                    depth += c == '[' ? 1 : c == ']' ? -1 : 0;
                }
            }
            break;
        case ']':
            if (tape[at] != 0)
                pc = opening(program, pc);
            break;
        }
    }
    return steps;
}

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++)
        printf(" %ld\n", run(argv[i]));
    return 0;
}
