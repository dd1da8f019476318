void work(void);

void start(void)
{
#pragma omp task
    work();
}
