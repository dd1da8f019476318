// Calls in both directions between a program and the C library, and what start-up code does.
#include <complex.h>
#include <errno.h>
#include <math.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

extern char **environ;
int rand(void) { return 4; }
static int twice(int x) { return 2 * x; }
int doubled(int) __attribute__((alias("twice")));
extern int size_of_text(const char *) __asm__("strlen");
extern int absent(void) __attribute__((weak));

__attribute__((constructor(200))) static void second(void) { puts("second"); }
__attribute__((constructor(150))) static void first(void) { puts("first"); }
__attribute__((destructor)) static void last(void) { puts("last"); }
static void goodbye(void) { puts("goodbye"); }

static void say(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stdout, format, arguments);
    va_end(arguments);
}

static sigjmp_buf escape;
static int descending(const void *a, const void *b) { return *(const int *)b - *(const int *)a; }
static int give_up(const void *a, const void *b) { siglongjmp(escape, 7); }
static void on_signal(int number) { siglongjmp(escape, number); }

static _Thread_local int own = 5;
static _Atomic long total;
static void *count(void *step)
{
    for (int i = 0; i < 1000; i++)
        total += (long)step, own++;
    return (void *)(long)own;
}

int main(int argc, char **argv, char **environment)
{
    atexit(goodbye);
    printf("%d %d %d %d %d\n", argc, rand(), doubled(4), size_of_text("four"), absent == 0);
    printf("%d %d\n", environment == environ, argv[argc] == NULL);
    say("%d %s %g %Lg %d %d %d %d %d %d %c\n", 1, "two", 3.5, 4.25L, 5, 6, 7, 8, 9, -10, 'x');
    int numbers[] = {2, 9, 4}, parsed;
    qsort(numbers, 3, sizeof(int), descending);
    sscanf("42", "%d", &parsed);
    ldiv_t parts = ldiv(parsed, numbers[0]);
    printf("%ld %ld %g %Lg\n", parts.quot, parts.rem, cimag(csqrt(-parsed + 17.0)), sqrtl(parsed - 6));
    errno = 0;
    strtol("99999999999999999999", NULL, 10);
    printf("%d\n", twice(0) + (errno == ERANGE));
    for (volatile int round = 0; round < 3; round++) {
        int value = sigsetjmp(escape, 1);
        if (value)
            printf("back with %d\n", value);
        else if (round == 0)
            qsort(numbers, 3, sizeof(int), give_up);
        else
            signal(SIGUSR1, on_signal), raise(SIGUSR1);
    }
    pthread_t threads[3];
    for (long i = 0; i < 3; i++)
        pthread_create(&threads[i], NULL, count, (void *)(i + 1));
    for (int i = 0; i < 3; i++) {
        void *result;
        pthread_join(threads[i], &result);
        printf("%ld\n", (long)result);
    }
    printf("%ld %d\n", total, own);
    exit(0);
}
