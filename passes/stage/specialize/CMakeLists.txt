suif_layer(specialize USES layer_passes)
