/* Smooths a signal, and prints its range. */
#include <stdio.h>
#include <string.h>

enum { COUNT = 20000 };

static double signal[COUNT], smooth[COUNT];

static double min(double a, double b) { return a < b ? a : b; }
static double max(double a, double b) { return a > b ? a : b; }

int main(int argc, char **argv)
{
    for (int i = 1; i < COUNT; i++)
        signal[i] = signal[i - 1] / 2 + i % 7;
    memcpy(smooth, signal, sizeof(signal));
    for (int i = 1; i < COUNT - 1; i++)
        smooth[i] = (signal[i - 1] + signal[i] + signal[i + 1]) / 3;

    double low = smooth[0], high = low;
    int n = 0;
    while (++n < 100) {
        low = min(low, smooth[n]);
        high = max(high, smooth[n]);
    }
    printf("%s: %.2f to %.2f\n", argc > 1 ? argv[1] : "signal", low, high);
    return 0;
}
