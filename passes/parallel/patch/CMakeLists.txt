suif_layer(patch USES layer_passes)
