      PARAMETER (N = 200)
