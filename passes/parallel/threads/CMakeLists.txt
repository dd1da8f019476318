suif_layer(threads USES layer_passes)

# The pass carries the text of its runtime with it.
suif_embed(layer_threads runtime)
