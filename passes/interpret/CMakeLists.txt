suif_layer(interpret USES layer_passes PkgConfig::SUIF_FFI)
