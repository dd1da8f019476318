#define _GNU_SOURCE
#include <signal.h>
#include <stdio.h>

void ignore(struct sigaction *action)
{
    action->sa_handler = SIG_IGN;
}
