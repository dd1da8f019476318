void pack(int n, int *to) {
    int k = 0;
    for (int i = 0; i < n; i++)
        for (int j = 0; j <= i; j++)
            to[k++] = 0;
}
