int swap(int), lost(int), computed(int), twice(int), restart(int), inner(int);

int main(void)
{
    return !(swap(1) == 12 && swap(2) == 21 && swap(5) == 12 && lost(5) == 4 && computed(5) == 4 &&
             twice(1) == 5 && twice(2) == 5 && twice(3) == 9 && twice(4) == 6 &&
             restart(20) == 1306 && inner(2) == 832);
}
