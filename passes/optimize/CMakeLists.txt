suif_layer(optimize USES layer_passes)
