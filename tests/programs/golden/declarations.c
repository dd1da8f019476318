typedef unsigned long size; typedef struct { int x,y; } point,*point_ref;
extern const char *const names[]; static int (*handlers[4])(int code,...);
void (*on(int signal,void (*handler)(int)))(int);
struct flags { unsigned on:1,:3,mode:2*2; point at[2]; } __attribute__((packed));
static point corners[]={{0,0},[2]={.y=1},3,4};
static const short primes[]={2,3,5,7,11,13,17,19,23,29,31,37,41,43,47,53,59,61,67,71,73,79,83,89,97,101,103,107,109,113};
struct { const char *name; point at; } places[]={{"origin",{0,0}},{"north",{0,1}},{"south",{0,-1}},{.name="east",.at.x=1},{"west",{-1,0}}};
_Static_assert(sizeof(point)==8,"two ints");
static inline size area(point p) { return p.x*p.y; }
int old(a,b) char *b; { return a+*b; }
void fill(int n,double m[static n][n]) { __typeof__(m[0][0]) zero=0; m[0][0]=zero; }
