enum colour { RED, GREEN=RED+4, BLUE };
struct node { struct node *next; union { long number; char *text; }; };
double mix(struct node *n, unsigned char c, float x, int a, int b) {
  a=((a+b))*(c); a=a-(b-c); a=(a-b)-c; a=a<<b+1; a=a&b|c^1; a=a&&b||c; a=(!a)==b; a=-(-b);
  a=(a?b:c)?(a,b):(b?1:2);
  n->next->number=0x1Fu+010+'\n'+BLUE+1ll; (*n).text=(char*)0; n->text="a" "b\x41";
  x=x*2+1e-3f; x+=c;
  a=sizeof n+sizeof(struct node[2]);
  if (n->next!=0&&n->next->next!=0&&n->next->next->next!=0&&n->next->next->next->number>a*b+c&&mix(n->next,c,x,a,b)>0) return mix(n->next->next->next->next,c+n->next->next->next->number,x*n->next->next->number,a+n->next->number,b);
  return (long)x+a;
}
