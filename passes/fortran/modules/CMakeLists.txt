suif_layer(fortran_modules USES layer_passes)

# The reader carries the text of `omp_lib` with it.
suif_embed(layer_fortran_modules texts)
