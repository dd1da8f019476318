#ifndef PARTS_H
#define PARTS_H

int left_sum(int last);
int right_product(int last);

#endif
