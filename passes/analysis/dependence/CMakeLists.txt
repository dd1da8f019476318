suif_layer(dependence USES layer_passes PkgConfig::SUIF_ISL)
