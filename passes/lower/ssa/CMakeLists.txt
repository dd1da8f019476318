suif_layer(ssa USES layer_passes)
