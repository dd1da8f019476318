suif_layer(normalize_loops USES layer_passes)
