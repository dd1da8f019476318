struct node {
    int value;
    struct node *next;
};

long sum(const struct node *list);
