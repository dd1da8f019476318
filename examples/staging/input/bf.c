/* An interpreter for BF. The program must stay on the tape. The end of the input reads as 0. */
#include <stdio.h>

enum { TAPE_SIZE = 30000 };

void run(const char *program)
{
    unsigned char tape[TAPE_SIZE] = {0};
    int head = 0;
    for (int pc = 0; program[pc] != '\0'; pc++) {
        switch (program[pc]) {
        case '>': head++; break;
        case '<': head--; break;
        case '+': tape[head]++; break;
        case '-': tape[head]--; break;
        case '.': putchar(tape[head]); break;
        case ',': {
            int c = getchar();
            tape[head] = c == EOF ? 0 : c;
            break;
        }
        case '[':
            if (tape[head] == 0) {
                for (int depth = 1; depth > 0;) {
                    pc++;
                    if (program[pc] == '[')
                        depth++;
                    else if (program[pc] == ']')
                        depth--;
                }
            }
            break;
        case ']':
            if (tape[head] != 0) {
                for (int depth = 1; depth > 0;) {
                    pc--;
                    if (program[pc] == ']')
                        depth++;
                    else if (program[pc] == '[')
                        depth--;
                }
            }
            break;
        default: break;
        }
    }
}
