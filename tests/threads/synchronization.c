/* Synchronization and the library. The output does not depend on the number of threads. */
#include <omp.h>
#include <stdio.h>

static int calls;

static int one(void)
{
#pragma omp atomic
    calls++;
    return 1;
}

static void atomics(void)
{
    struct {
        unsigned bits : 12;
    } packed = {0};
    int ticket = 0, swapped = 0, seen[400] = {0}, cells[2] = {0}, flag = 0;
    long swaps = 0;
    double real = 0;
    long double wide = 0;
    short flip = 5;
#pragma omp parallel for reduction(+ : swaps)
    for (int i = 0; i < 200; i++) {
        int mine, others[2], at = 0;
#pragma omp atomic capture
        others[at++] = ticket++;
        seen[others[0]] += at;
#pragma omp atomic capture
        {
            ticket += one();
            mine = ticket;
        }
        seen[mine - 1]++;
#pragma omp atomic capture
        {
            mine = swapped;
            swapped = i;
        }
        swaps += mine;
#pragma omp atomic update
        real = 0.5 * one() + real;
#pragma omp atomic
        wide += one();
#pragma omp atomic
        flip = 11 - flip;
#pragma omp atomic
        cells[one()] -= 2;
#pragma omp atomic
        packed.bits += 3;
#pragma omp atomic write
        flag = 8;
#pragma omp atomic read
        mine = flag;
        swaps += mine;
    }
    int once = 0;
    for (int i = 0; i < 400; i++)
        once += seen[i] == 1;
    printf("%d %ld %g %Lg %d %d %d %d\n", once, swaps + swapped, real, wide, flip, cells[1],
           packed.bits, calls);
}

static void blocks(void)
{
    int singles = 0, named = 0, leader = -1, a = 0, b = 0, last = 0, early = 0, size = 0;
#pragma omp parallel
    {
        for (int i = 0; i < 50; i++) {
#pragma omp single nowait
#pragma omp critical(counting)
            singles++;
        }
#pragma omp critical(counting)
        {
#pragma omp critical(other)
            named++;
        }
#pragma omp master
        leader = omp_get_thread_num(), size = omp_get_num_threads();
#pragma omp flush
#pragma omp barrier
        if (named != size) {
#pragma omp atomic
            early++;
        }
#pragma omp sections lastprivate(last) reduction(+ : a)
        {
            a += 1;
#pragma omp section
            for (int i = 0; i < 9; i++) {
                if (i == 4)
                    break;
                a += 10;
            }
#pragma omp section
            {
                last = 3;
                goto done;
            done:;
            }
        }
    }
#pragma omp parallel sections
    {
#pragma omp section
        b = 2;
#pragma omp section
        a *= 2;
    }
    printf("%d %d %d %d %d %d\n", singles, leader, early, a, b, last);
}

static void library(int never)
{
    omp_lock_t lock;
    omp_nest_lock_t nest;
    int (*number)(void) = omp_get_thread_num, (*size)(void) = &omp_get_num_threads;
    int sum = 0, depths = 0, inside = 0;
    double start = omp_get_wtime();
    omp_init_lock(&lock);
    omp_init_nest_lock(&nest);
    omp_set_dynamic(0);
    omp_set_num_threads(omp_get_num_threads() + 4);
#pragma omp parallel
    {
        omp_set_lock(&lock);
        sum += number() + size() + omp_in_parallel();
        omp_unset_lock(&lock);
        omp_set_nest_lock(&nest);
        depths += omp_test_nest_lock(&nest);
        omp_unset_nest_lock(&nest);
        omp_unset_nest_lock(&nest);
    }
#pragma omp parallel if (never) num_threads(3)
    inside += 10 * omp_get_num_threads() + omp_in_parallel();
    printf("%d %d %d %d", sum, depths, inside, omp_get_max_threads());
    printf(" %d", omp_test_lock(&lock));
    printf(" %d %d\n", omp_test_lock(&lock), omp_get_wtime() >= start);
    omp_unset_lock(&lock);
    omp_destroy_lock(&lock);
    omp_destroy_nest_lock(&nest);
}

int main(void)
{
    atomics();
    blocks();
    library(0);
    return 0;
}
