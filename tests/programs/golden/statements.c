int f(int);
int classify(int n, int *p) {
  int i, total=0;
  if (n<0) return -1; else if (n==0) { return 0; } else if (n==1) total++; else { int t=n; total=t; }
  for (i=0;i<n;i++) total+=p[i];
  for (int j=0,k=n;j<k;j++,k--) { if (j) continue; }
  for (;;) break;
  while (n--) ;
  do n++; while (n<3);
  do { n--; } while (n);
  if (n) if (i) f(1); else f(2);
  switch (n) { case 1: case 'a': f(n); break; case 3: { int z=1; f(z); } default: ; }
  if ((n=f(n))) goto end;
#pragma unroll 4
  while (i) i>>=1;
end: return ({ int r=total; r*2; });
}
