suif_layer(cc USES layer_passes PkgConfig::SUIF_XXHASH)
