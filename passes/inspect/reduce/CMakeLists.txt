suif_layer(reduce USES layer_passes PkgConfig::SUIF_XXHASH)
