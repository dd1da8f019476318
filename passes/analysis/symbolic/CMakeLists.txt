suif_layer(symbolic USES layer_passes)
