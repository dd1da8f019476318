suif_layer(dot USES layer_passes)
